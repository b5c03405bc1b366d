from __future__ import annotations

import json
import tempfile
from pathlib import Path
from typing import Any, Callable

import numpy as np

from . import _program
from ._host import to_numpy
from ._offer import run_with_routine
from ._report import Report


class _Case:
    """An input and a result, copied, with the options that describe them."""

    def __init__(self, x: Any, y: Any, options: dict[str, Any]) -> None:
        self.options = dict(options)
        arrays = {"input": x, "observed": y, "expected": self.options.pop("expected", None)}
        self.arrays = {role: np.array(to_numpy(array)) for role, array in arrays.items() if array is not None}
        dtype = str(getattr(y, "dtype", ""))
        if dtype.endswith(("float16", "complex32")):
            self.options.setdefault("precision", "bfloat16" if "bfloat16" in dtype else "half")

    def words(self, folder: str) -> list[str]:
        """Saves the arrays there."""
        files = {role: Path(folder, role + ".npy") for role in self.arrays}
        for role, path in files.items():
            np.save(path, self.arrays[role], allow_pickle=False)
        return _program.flags({**files, **self.options})

    def export(self, folder: str, name: str) -> Path:
        path = Path(folder, name)
        # These belong to diagnose alone.
        words = [word for word in self.words(folder) if not word.startswith("--save-")]
        _program.run("export", *words, f"--out={path}")
        return path

    def draw(self) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            return self.export(folder, "figure.png").read_bytes()


def diagnose(x: Any, y: Any, **options: Any) -> Report:
    """Says whether y is the transform of x, and if not, why. With x=None, give a trusted result as `expected`."""
    case = _Case(x, y, options)
    with tempfile.TemporaryDirectory() as folder:
        return Report(json.loads(_program.run("diagnose", *case.words(folder), "--json")), case.draw)


def assert_fft(x: Any, y: Any, **options: Any) -> None:
    """Raises an AssertionError that holds the diagnosis, unless y is the whole transform of x."""
    __tracebackhide__ = True
    diagnose(x, y, **{"strict": True, **options}).check()


def show(x: Any, y: Any, **options: Any) -> None:
    """Opens the window on x and y, and returns when that is closed."""
    with tempfile.TemporaryDirectory() as folder:
        _program.run(str(_Case(x, y, options).export(folder, "python.fftexp")))


def verify(routine: Callable[..., Any], *, arrays: str = "", isolate: bool = True, **options: Any) -> Report:
    """Tests routine(x) at many sizes, and says why it fails and from which size.

    `arrays` is what it takes: "numpy", "cupy", "torch" or "torch:cuda"; by default that goes by its module.
    For an inverse real transform, a routine that takes a second argument gets the real size as well.
    With `isolate`, it runs in a child process wherever it can, so that a crash or a hang is a finding.
    """
    if not callable(routine):
        raise TypeError(f"verify takes a routine to call, and not a {type(routine).__name__}")
    name = getattr(routine, "__name__", type(routine).__name__)
    with tempfile.TemporaryDirectory() as folder:
        figure = Path(folder, "figure.png")
        words = ["verify", f"--python={name}", *_program.flags(options), f"--out={figure}", "--json"]
        verdict = json.loads(run_with_routine(words, routine, arrays, isolate, Path(folder)))
        picture = figure.read_bytes()
    return Report(verdict, lambda: picture)
