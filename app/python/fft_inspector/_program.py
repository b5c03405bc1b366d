"""Finds and runs the program."""
from __future__ import annotations

import os
import shutil
import subprocess
from typing import Any, Iterable, Mapping


class InspectorError(RuntimeError):
    """The program is missing, or refused what it was asked. It says nothing of whether a result is right."""


def command(*words: str) -> list[str]:
    name = os.environ.get("FFT_INSPECTOR") or "fft-inspector"
    path = shutil.which(name)
    if path is None:
        raise InspectorError(f"there is no program '{name}': put fft-inspector on PATH, or its path in FFT_INSPECTOR")
    return [path, *words]


def _text(name: str, value: Any) -> str:
    if isinstance(value, str) or not isinstance(value, Iterable):
        return str(value)
    if name == "shapes":
        return ",".join(_text("shape", shape) for shape in value)
    return ("x" if name.endswith("shape") else ",").join(map(str, value))


def flags(options: Mapping[str, Any]) -> list[str]:
    words = []
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if value is True:
            words.append(flag)
        elif value is not None and value is not False:
            words.append(f"{flag}={_text(name, value)}")
    return words


def check_status(status: int, errors: bytes) -> None:
    """0 and 1 are verdicts."""
    if status not in (0, 1):
        message = errors.decode(errors="replace").strip().removeprefix("fft-inspector: ")
        raise InspectorError(message or f"fft-inspector ended with status {status}")


def run(*words: str) -> bytes:
    done = subprocess.run(command(*words), stdin=subprocess.DEVNULL, capture_output=True)
    check_status(done.returncode, done.stderr)
    return done.stdout
