"""The Python package, against NumPy's own FFT."""
from __future__ import annotations

import json
import os
import re
import subprocess
import time
from pathlib import Path
from typing import Any, Callable

import numpy as np
import pytest

import fft_inspector as fi
from fft_inspector import _offer

X = np.random.default_rng(1).standard_normal((6, 10))


def test_a_right_result_passes() -> None:
    fi.assert_fft(X, np.fft.rfft2(X), like="numpy.rfft2")
    fi.assert_fft(X.T, np.fft.fft(X.T, axis=0, norm="ortho"), kind="c2c", axes=[0], norm="ortho")
    fi.assert_fft(np.fft.rfft(X[0, :7]), X[0, :7].tolist(), like="numpy.irfft", shape=(7,))
    assert fi.diagnose(None, np.fft.fft(X[0]), expected=np.fft.fft(X[0]))


def test_a_failure_holds_the_diagnosis() -> None:
    with pytest.raises(AssertionError, match=r"(?s)Cause: sign.*Proof: .*Fix: "):
        fi.assert_fft(X, np.fft.rfft2(X).conj(), like="numpy.rfft2")


def test_only_the_assertion_is_strict() -> None:
    part = np.fft.fft(X[0])[:6]
    assert fi.diagnose(X[0], part, like="numpy.fft").warnings[0] == "partial"
    with pytest.raises(AssertionError, match="truncated"):
        fi.assert_fft(X[0], part, like="numpy.fft")


def test_a_report_has_a_picture() -> None:
    report = fi.diagnose(X, 2 * np.fft.fft2(X), like="numpy.fft2")
    assert (report.verdict, report.causes, bool(report)) == ("explained", ["scale"], False)
    assert report.picture().startswith(b"\x89PNG")
    assert "data:image/png" in report._repr_html_()


def test_a_refusal_is_no_verdict(monkeypatch: pytest.MonkeyPatch) -> None:
    with pytest.raises(fi.InspectorError, match="numpy.absent"):
        fi.assert_fft(X, X, like="numpy.absent")
    with pytest.raises(fi.InspectorError, match="not 'absent'"):
        fi.verify(np.fft.fft, arrays="absent")
    for variable in "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM":
        monkeypatch.delenv(variable, raising=False)
    with pytest.raises(fi.InspectorError, match="no display"):
        fi.show(X, np.fft.rfft2(X))
    monkeypatch.setenv("FFT_INSPECTOR", "/absent")
    with pytest.raises(fi.InspectorError, match="FFT_INSPECTOR"):
        fi.diagnose(X, X)


@pytest.mark.parametrize("name", ["fft", "ifft2", "rfft2", "irfft", "irfftn"])
def test_numpy_is_right(name: str) -> None:
    report = fi.verify(getattr(np.fft, name), like="numpy." + name)
    report.check()
    assert report.smallest_failing is None


def raises(x: Any) -> Any:
    print("planning", len(x))
    if len(x) >= 64:
        raise KeyError("plan")
    return np.fft.fft(x)


def aborts(x: Any) -> Any:
    return np.fft.fft(x) if len(x) < 64 else os.abort()


@pytest.mark.parametrize(("routine", "cause", "smallest", "words"), [
    (lambda x: np.fft.ifft(x) * len(x), "sign", 8, "Fix"),
    (lambda x: np.fft.fft(x, 1 << (len(x) - 1).bit_length()), "length", 1000, "1024"),
    (raises, "crash", 64, "planning 64"),
    (aborts, "crash", 64, "signal 6"),
    (lambda x: None, "crash", 8, "returned None"),
])
def test_verify_names_the_cause(routine: Callable[[Any], Any], cause: str, smallest: int, words: str) -> None:
    report = fi.verify(routine, like="numpy.fft", shapes=[8, 64, 1000])
    assert (report.causes, report.smallest_failing) == ([cause], (smallest,))
    assert words in str(report)


def test_a_hang_is_a_finding() -> None:
    assert fi.verify(lambda x: time.sleep(3600), shapes=[8], time_limit=0.2).causes == ["crash"]


def test_where_a_fork_would_break(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(_offer, "_BROKEN_BY_FORK", re.compile("/libc"))
    assert fi.verify(aborts, shapes=[8, 64]).causes == ["crash"]
    seen = set()

    def local(x: Any) -> Any:
        seen.add(x.shape)
        return np.fft.fft2(x)

    fi.verify(local, shapes=[(2, 3), (4, 4)]).check()
    assert seen == {(2, 3), (4, 4)}


@pytest.mark.parametrize("library", ["torch", "cupy"])
def test_other_arrays(library: str) -> None:
    module = pytest.importorskip(library, reason=f"{library} is not installed")
    x = module.asarray(X)
    fi.assert_fft(x, module.fft.rfft2(x), like="numpy.rfft2")
    fi.verify(module.fft.rfft2, like="numpy.rfft2", shapes=[(6, 10), (7, 9)]).check()


def test_the_command_line_needs_no_package(tmp_path: Path) -> None:
    (tmp_path / "mine.py").write_text("import numpy\ndef fft(x): return numpy.fft.fft(x)[::-1].copy()\n")

    def verify(target: str) -> Any:
        words = [os.environ["FFT_INSPECTOR"], "verify", "--python", target, "--interpreter", "/usr/bin/python3",
                 "--shapes", "8", "--json"]
        return json.loads(subprocess.run(words, cwd=tmp_path, env={"LC_ALL": "C.UTF-8"}, capture_output=True).stdout)

    assert verify("numpy.fft:fft")["verdict"] == "agree"
    assert verify("mine.py:fft")["smallest_failing"] == [8]
