"""Offers a routine of this interpreter to the program, on a socket in a private folder.

Whenever the program wants a new process, it hangs up and connects twice: for the calls, and for what is printed.
"""
from __future__ import annotations

import contextlib
import faulthandler
import os
import pickle
import re
import select
import signal
import socket
import subprocess
import sys
import warnings
from functools import partial
from pathlib import Path

from . import _host, _program

# A forked child can't use these once its parent has.
_BROKEN_BY_FORK = re.compile(r"/lib(cuda|amdhip64|OpenCL|ze_loader|gomp|omp|iomp5|tbb|tensorflow)[-._]|/jaxlib/")
_POLL_SECONDS = 0.01


def _watch(child: int, calls: socket.socket) -> None:
    """Ends the child when the program hangs up, or tells the program how the child ended."""
    hang_up = select.poll()
    hang_up.register(calls, select.POLLRDHUP)
    try:
        while not hang_up.poll(1000 * _POLL_SECONDS):
            ended = os.waitid(os.P_PID, child, os.WEXITED | os.WNOHANG | os.WNOWAIT)
            if ended is None:
                continue
            words = f"exited with status {ended.si_status}"
            if ended.si_code != os.CLD_EXITED:
                words = f"was ended by signal {ended.si_status} ({signal.strsignal(ended.si_status)})"
            with contextlib.suppress(ConnectionError):
                _host.send(calls, "ended", words.encode())
            return
    finally:
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)


def _in_fork(routine: _host.Routine, arrays: str, calls: socket.socket, printed: socket.socket) -> None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # Of threads, which NumPy's BLAS always has.
        child = os.fork()
    if child != 0:
        return _watch(child, calls)
    try:
        faulthandler.disable()
        os.dup2(printed.fileno(), 1)
        os.dup2(printed.fileno(), 2)
        sys.stdout = sys.stderr = open(1, "w", buffering=1, closefd=False)
        _host.serve(calls, lambda: (routine, ""), arrays)
    finally:
        # Whatever happened, the child must not go on into its parent's program.
        os._exit(1)


def _in_new_interpreter(pickled: Path, arrays: str, calls: socket.socket, printed: socket.socket) -> None:
    words = [sys.executable, "-u", "-c", Path(_host.__file__).read_text(), str(calls.fileno()), arrays, str(pickled)]
    with subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=printed.fileno(), stderr=printed.fileno(),
                          pass_fds=[calls.fileno()]) as child:
        _watch(child.pid, calls)


def _in_this_process(routine: _host.Routine, arrays: str, calls: socket.socket, printed: socket.socket) -> None:
    with contextlib.suppress(ConnectionError), printed.makefile("w") as text:
        with contextlib.redirect_stdout(text), contextlib.redirect_stderr(text):
            _host.serve(calls, lambda: (routine, ""), arrays)


def _pickle_to(path: Path, routine: _host.Routine) -> bool:
    """False unless another interpreter can import the routine."""
    try:
        pickled = pickle.dumps(routine)
    except Exception:
        return False
    path.write_bytes(pickle.dumps(sys.path) + pickled)
    return b"__main__" not in pickled


def run_with_routine(words: list[str], routine: _host.Routine, arrays: str, isolate: bool, folder: Path) -> bytes:
    """Runs the program to its end, and gives its standard output."""
    if isolate and not _BROKEN_BY_FORK.search(Path("/proc/self/maps").read_text(errors="replace")):
        host = partial(_in_fork, routine, arrays)
    elif isolate and _pickle_to(folder / "routine", routine):
        host = partial(_in_new_interpreter, folder / "routine", arrays)
    else:
        host = partial(_in_this_process, routine, arrays)

    output, errors = folder / "out", folder / "err"
    with socket.socket(socket.AF_UNIX) as listener, output.open("wb") as out, errors.open("wb") as err:
        listener.bind(str(folder / "socket"))
        listener.listen()
        listener.settimeout(_POLL_SECONDS)
        command = _program.command(*words, f"--python-socket={folder / 'socket'}")
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=out, stderr=err) as program:
            try:
                connections: list[socket.socket] = []
                while program.poll() is None:
                    with contextlib.suppress(socket.timeout):
                        connections.append(listener.accept()[0])
                    if len(connections) == 2:
                        with connections.pop() as printed, connections.pop() as calls:
                            host(calls, printed)
            finally:
                program.kill()
    _program.check_status(program.returncode, errors.read_bytes())
    return output.read_bytes()
