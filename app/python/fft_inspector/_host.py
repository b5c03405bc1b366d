"""Calls a Python callable for the program fft-inspector.

The program has this file's text built in, and runs it for --python, so it imports nothing from the package.
A message is one line, "VERB KEY=VALUE ... bytes=N", and then N bytes.
"""
from __future__ import annotations

import importlib
import inspect
import os
import pickle
import socket
import sys
import time
import traceback
from typing import Any, Callable

import numpy as np

Routine = Callable[..., Any]


def to_numpy(array: Any) -> Any:
    """A NumPy array of the values, from NumPy, PyTorch, CuPy or the like, on any device."""
    if hasattr(array, "detach"):
        array = array.detach().cpu().resolve_conj().resolve_neg()
        # NumPy has neither bfloat16 nor complex32.
        if array.element_size() < (8 if array.is_complex() else 4):
            array = array.cfloat() if array.is_complex() else array.float()
        return array.numpy()
    if hasattr(array, "__cuda_array_interface__") and hasattr(array, "get"):
        return array.get()
    return np.asarray(array)


def array_maker(routine: Routine, arrays: str) -> Callable[[Any], Any]:
    """What turns a NumPy array into one that the routine takes. It copies, so the routine may write to it."""
    library, _, device = arrays.partition(":")
    if not library:
        module = getattr(getattr(routine, "func", routine), "__module__", None) or ""
        library = {"torch": "torch", "cupy": "cupy", "cupyx": "cupy"}.get(module.partition(".")[0], "numpy")
    if library == "torch":
        torch = importlib.import_module("torch")
        place = torch.empty(0, device=device or "cpu").device
        return lambda values: torch.from_numpy(values.copy()).to(place)
    if library not in ("numpy", "cupy") or device:
        raise ValueError(f"the arrays are numpy, cupy, torch or torch:DEVICE, and not '{arrays}'")
    make: Callable[[Any], Any] = importlib.import_module(library).array
    return make


def length_arguments(routine: Routine, lengths: tuple[int, ...]) -> tuple[Any, ...]:
    """The real size for an inverse real transform, as `n` or `s` has it in NumPy, if the routine takes one."""
    try:
        parameters = list(inspect.signature(routine).parameters.values())[1:]
    except ValueError:  # A compiled function, such as PyTorch's.
        wants_tuple = getattr(routine, "__name__", "").endswith(("2", "n"))
    else:
        if not parameters or parameters[0].kind in (parameters[0].KEYWORD_ONLY, parameters[0].VAR_KEYWORD):
            return ()
        wants_tuple = parameters[0].name in ("s", "shape")
    return (lengths if wants_tuple or len(lengths) > 1 else lengths[0],)


def send(link: socket.socket, words: str, payload: bytes) -> None:
    link.sendall(f"{words} bytes={len(payload)}\n".encode() + payload)


def summary(error: BaseException) -> str:
    first_line = str(error).strip().partition("\n")[0]
    return f"{type(error).__name__}: {first_line}" if first_line else type(error).__name__


def answer(routine: Routine, make: Callable[[Any], Any], fields: dict[str, str], payload: bytes) -> tuple[str, bytes]:
    def sizes(key: str) -> tuple[int, ...]:
        return tuple(map(int, fields[key].split("x")))

    values = np.frombuffer(payload, fields["type"]).reshape(sizes("shape"))
    given = make(values)
    extra = length_arguments(routine, sizes("lengths")) if "lengths" in fields else ()
    start = time.perf_counter()
    try:
        returned = routine(given, *extra)
        result = to_numpy(returned)
    except Exception as error:
        traceback.print_exception(type(error), error, error.__traceback__ and error.__traceback__.tb_next)
        return "failed", f"raised {summary(error)}".encode(errors="replace")
    seconds = time.perf_counter() - start
    if result.dtype.kind not in "iufc" or not 1 <= result.ndim <= 8 or result.size == 0:
        return "failed", f"returned {returned!r:.60} and not an array of numbers".encode(errors="replace")
    if result.dtype not in (np.float32, np.complex64):
        result = result.astype(np.complex128 if result.dtype.kind == "c" else np.float64)
    overwritten = to_numpy(given).tobytes() != payload
    shape = "x".join(map(str, result.shape))
    return f"result shape={shape} type={result.dtype} seconds={seconds} overwritten={overwritten:d}", result.tobytes()


def serve(link: socket.socket, load: Callable[[], tuple[Routine, str]], arrays: str) -> None:
    """Answers calls until the program hangs up. `load` gives the routine, and the path of its file if it has one."""
    try:
        routine, path = load()
        make = array_maker(routine, arrays)
    except Exception as error:
        traceback.print_exc()
        send(link, "refused", summary(error).encode(errors="replace"))
        return
    send(link, "ready", os.fsencode(path))
    with link.makefile("rb") as requests:
        while line := requests.readline():
            fields = dict(word.split("=") for word in line.decode().split()[1:])
            reply = answer(routine, make, fields, requests.read(int(fields["bytes"])))
            sys.stdout.flush()
            sys.stderr.flush()
            send(link, *reply)


def load_named(place: str, name: str) -> tuple[Routine, str]:
    if place.endswith(".py"):
        folder, file = os.path.split(os.path.abspath(place))
        sys.path.insert(0, folder)
        module = type(sys)(file[:-3])
        module.__file__ = place
        sys.modules.setdefault(module.__name__, module)
        with open(place, "rb") as source:
            exec(compile(source.read(), place, "exec"), vars(module))
    else:
        module = importlib.import_module(place)
    routine: Any = module
    for attribute in name.split("."):
        routine = getattr(routine, attribute)
    if not callable(routine):
        raise TypeError(f"{name} can't be called")
    return routine, getattr(module, "__file__", None) or ""


def load_pickled(path: str) -> tuple[Routine, str]:
    with open(path, "rb") as file:
        sys.path[:] = pickle.load(file)
        return pickle.load(file), ""


def main(descriptor: str, arrays: str, *source: str) -> None:
    """The source is a module or file and a name in it, or a file that the package pickled the routine to."""
    link = socket.socket(fileno=int(descriptor))
    link.set_inheritable(False)
    serve(link, lambda: load_named(*source) if len(source) == 2 else load_pickled(*source), arrays)


if __name__ == "__main__":
    main(*sys.argv[1:])
