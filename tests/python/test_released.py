"""What the first release offered: its options, its calls and their JSON, and the experiments that it saved.

Scripts and users' files rely on all of this. Add to these tables, and never take from them.
"""
from __future__ import annotations

import json
import os
import re
import subprocess
import zipfile
from pathlib import Path
from typing import Any

import numpy as np
import pytest

X = np.random.default_rng(1).standard_normal((6, 10)).astype(np.float32)
FULL = np.fft.fft2(X)
HALF = np.fft.rfft2(X)
LINE = np.arange(12.0) % 5

READING = "byte-order offset pairing raw-type read-order read-shape "
TRANSFORM = "axes in-place inverse kind norm precision "
SIGNAL = READING + TRANSFORM + "input like pad repair shape signal window "
OWN_RESULT = ("expected input-offset observed observed-layout observed-norm observed-order observed-precision "
              "observed-scale ")
PAGE = "dark dpi font-size out size "
OPTIONS = {
    "info": "",
    "lessons": "",
    "read": READING + "out out-byte-order out-order out-type",
    "run": SIGNAL + "engine out",
    "compare": SIGNAL + "a b fix-for plant save-implied-input save-probe",
    "diagnose": SIGNAL + OWN_RESULT + "fix-for save-implied-input save-probe",
    "check": TRANSFORM + PAGE + "engine samples shape",
    "sweep": TRANSFORM + PAGE + "engine from shapes signal",
    "export": SIGNAL + OWN_RESULT + PAGE + "a b caption centred colour-limits cursor experiment fix-for hide-edges "
    "lesson linear panel parts plant preset sample-rate show-input slice slice-axis step title view whole-window zoom",
}
LESSONS = ("half-spectrum even-and-odd basis-cosines impulses normalisation fftshift leakage rounding layouts in-place "
           "five-by-five non-hermitian comma-operator sixty-four-values matlab-16x16")
SWEEP_COLUMNS = ("shape,elements,precision,engine,error,tolerance,departs,plan_s,transfer_s,transform_s,kind,direction,"
                 "axes,norm,placement,signal,non_hermitian,detail,failure")


def fields(texts: str = "", numbers: str = "", **others: Any) -> dict[str, Any]:
    return {**dict.fromkeys(texts.split(), str), **dict.fromkeys(numbers.split(), float), **others}


def read(**others: Any) -> dict[str, Any]:
    return fields("name storedType type", "missing", gaps=[], notes=list, **others)


def verdict(name: str, compared: int, **others: Any) -> dict[str, Any]:
    side = fields("name detail")
    return fields("summary transform", "error tolerance", a=side, b=side, verdict=name, compared=compared, warnings=[],
                  **others)


def explained(causes: list[str], compared: int, **others: Any) -> dict[str, Any]:
    explanation = fields("fix summary", "error", causes=causes, tied=bool)
    return verdict("explained", compared, suspect="b", explanations=[explanation], **others)


def figure(kind: str, width: int, height: int) -> dict[str, Any]:
    return fields("out", "dpi", format=kind, width=width, height=height, warnings=[])


SECONDS = fields(numbers="plan transfer transform")
PLAN = "detail direction kind norm placement precision "
CALLS: list[tuple[str, int, dict[str, Any]]] = [
    ("info", 0, fields("qt version", engines=[fields("detail", id=name, available=bool)
                                              for name in ("fftw", "cufft", "reference")])),
    ("lessons", 0, {"lessons": [fields("title", "steps", id=name) for name in LESSONS.split()]}),
    ("read paste.txt:X", 0, read(format="text", shape=[12], digits=float)),
    ("read x.bin --raw-type int16 --byte-order big --offset 4 --pairing interleaved", 0,
     read(format="raw", shape=[29], digits=None)),
    ("read x.npy --out out.npy", 0, read(format="NPY", shape=[6, 10], out=str)),
    ("run --input x.npy --out out.npy", 0,
     fields("detail engine out type", seconds=SECONDS, shape=[6, 6], warnings=[])),
    ("compare --signal random:seed=1 --shape 8x12 --a fftw --b reference", 0, verdict("agree", 56, explanations=[])),
    ("compare --signal random:seed=1 --shape 8x12 --kind c2r --repair --a fftw --b reference", 0, verdict("agree", 96)),
    ("diagnose --input x.npy --observed shifted.npy --like matlab.fft2 --fix-for julia", 1,
     explained(["shift", "scale"], 60)),
    ("diagnose --input x.npy --observed full.npy --observed-layout full --observed-precision single", 0,
     verdict("agree", 36)),
    ("diagnose --input x.npy --observed noise.npy", 1,
     verdict("unexplained", 36, error_site=str, ruled_out=[str], explanations=[], suspect="b")),
    ("diagnose --input paste.txt:x --observed paste.txt:X --like numpy.fft", 1, explained(["sign"], 12, probe=str)),
    ("diagnose --expected half.npy --observed half.npy --observed-scale 2 --kind r2c --shape 6x10", 1,
     explained(["scale"], 36)),
    ("check --engine fftw --shape 4x6", 0,
     fields(PLAN + "engine summary", "cases", axes=[0, 1], shape=[4, 6], failures=[], passed=True, sampled=False,
            worst=fields("signal", "error tolerance", departs=False))),
    ("sweep --kind r2c --shapes 8,9,4x4 --engine fftw", 0,
     {"findings": [str], "points": [fields(PLAN + "engine signal", "error tolerance", shape=shape, axes=[float],
                                           departs=False, hermitian=None, seconds=SECONDS)
                                    for shape in ([8], [9], [4, 4])]}),
    ("export --input x.npy --panel difference-magnitude --size 85x60mm --dpi 300 --colour-limits -20:30 --out out.pdf",
     0, figure("pdf", 1004, 709)),
    ("export --input x.npy --view symmetry --cursor 1,2 --dark --title T --caption --preset slide --out out.png", 0,
     figure("png", 1920, 1080)),
    ("export --input x.npy --panel a-magnitude --centred --zoom -2:2,0:4 --linear --sample-rate 100 --out out.svg", 0,
     figure("svg", 1600, 1000)),
    ("export --lesson half-spectrum --step 2 --out out.png", 0, figure("png", 1600, 1000)),
    ("export --input x.npy --observed shifted.npy --kind c2c --whole-window --out out.html", 0,
     fields("out", format="html", warnings=[])),
]


def uniform(seed: int, counters: Any) -> Any:
    """SplitMix64, which a saved generator's seed refers to."""
    def mixed(state: Any) -> Any:
        state = (state ^ (state >> 30)) * 0xbf58476d1ce4e5b9 % 2**64
        state = (state ^ (state >> 27)) * 0x94d049bb133111eb % 2**64
        return state ^ (state >> 31)
    states = (mixed(seed) + (counters.astype(object) + 1) * 0x9e3779b97f4a7c15) % 2**64
    return (mixed(states) >> 11).astype(float) / 2**53


def hann(length: int) -> Any:
    return np.hanning(length + 1)[:-1]


N = np.arange(24)
NORMAL = np.sqrt(-2 * np.log(1 - uniform(3, 2 * N))) * np.cos(2 * np.pi * uniform(3, 2 * N + 1))
SHAPES = (((N >= 1) & (N < 4)) + np.exp(-(N - 12)**2 / 8) + np.cos(2 * np.pi * N / 24 * (1 + 1.5 * N / 24)) + (N == 5)
          + np.sin(2 * np.pi * 2 * N / 24))
NOISE = uniform(7, 2 * np.arange(60).reshape(6, 10)) - 0.5
HALF_NOISE = (uniform(2, np.arange(70).reshape(7, 10)) - 0.5).view(complex)
ARRAYS: list[tuple[str, str, Any]] = [
    ("read x.npy --read-shape 10x6 --read-order column --out-type float64 --out-order column --out", "float64",
     X.ravel().reshape((10, 6), order="F")),
    ("run --input x.npy --engine fftw --kind c2c --inverse --norm ortho --axes 0 --out", "complex64",
     np.fft.ifft(X, axis=0, norm="ortho")),
    ("run --signal random:seed=7:amp=0.01 --shape 6x10 --window hann --pad 2 --engine reference --out", "complex128",
     np.fft.rfft2(0.01 * NOISE * np.outer(hann(6), hann(10)), (12, 20))),
    ("run --signal hermitian:seed=2 --shape 7x9 --kind c2r --precision single --in-place --engine fftw --out",
     "float32", 63 * np.fft.irfft2(HALF_NOISE, (7, 9))),
    ("run --signal box:width=3:at=1+gaussian:sigma=2+chirp:from=1:to=4+normal:seed=3+impulse:at=5+basis:k=2:of=sin "
     "--shape 24 --engine fftw --out", "complex128", np.fft.rfft(SHAPES + NORMAL)),
    ("diagnose --input x.npy --observed noise.npy --save-implied-input", "float64", X[::-1] ** 2),
]


def transform(kind: str, shape: list[int], **others: Any) -> dict[str, Any]:
    return {"kind": kind, "shape": shape, "axes": list(range(len(shape))), "direction": "forward", "norm": "none",
            "placement": "out-of-place", "precision": "single", **others}


def signal(**source: Any) -> dict[str, Any]:
    return {"padding": 1, "repaired": False, "window": "none", **source}


def data(values: Any, digits: int = 0) -> dict[str, Any]:
    """With `digits`, as if it had been pasted with that many decimals."""
    if digits == 0:
        return {"name": "mine", "values": values}
    printing = {"digits": digits + 2, "gaps": [], "integers": False, "lastDigit": np.full(values.shape, 0.1**digits)}
    return {"name": "pasted", "values": values.round(digits), "printing": printing}


def engine(name: str, *planted: dict[str, Any]) -> dict[str, Any]:
    return {"engine": name, "planted": list(planted), "undone": []}


def result(dataset: dict[str, Any], layout: str = "natural") -> dict[str, Any]:
    return {"result": dataset, "layout": layout, "order": "row", "scale": 1, "planted": [], "undone": []}


# Every field that format 1 always wrote.
VIEW = {"view": "compare", "parts": "mag-phase", "centred": False, "decibels": True, "edges": True, "input": False,
        "memory": {"domain": "spectrum", "library": "cufft", "order": "row", "plan": True, "read_order": "row"},
        "sample_rate": 0, "side": "A", "slice": 0, "slice_axis": 0, "table": "a", "tied": True, "zoom": [0, 0, 1, 1]}
RECORDED = {"signal": signal(data=data(X)), "transform": transform("r2c", [6, 10])}
SAVED: dict[str, tuple[str, dict[str, Any], dict[str, Any]]] = {
    "generated": ("agree", {
        "signal": signal(spec="chirp+normal:seed=3:amp=0.1", padding=2, window="hann"), "fixFor": "cufft",
        "transform": transform("r2c", [4, 12, 20], axes=[1, 2], norm="ortho", placement="in-place"),
        "a": engine("fftw"), "b": engine("reference")}, {"decibels": False, "slice": 2, "slice_axis": 1}),
    "planted": ("explained", {
        "signal": signal(spec="gaussian:sigma=1.5,2:at=7,9+random:seed=2:amp=0.02"), "fixFor": "matlab",
        "transform": transform("c2c", [16, 16], precision="double"), "a": engine("fftw"),
        "b": engine("fftw", {"cause": "complex-layout", "form": "input-split", "parameters": []})},
        {"centred": True, "cursor": {"domain": "spectrum", "position": [2, 3]}, "zoom": [0.25, 0, 0.5, 0.5]}),
    "declared layout": ("agree", {
        "signal": signal(data=data(X)), "transform": transform("r2c", [6, 10]), "fixFor": "fftw",
        "a": engine("reference"), "b": result(data(FULL.astype(np.complex64)), "full")}, {"view": "memory"}),
    "own result": ("explained", {
        "signal": signal(data=data(X)), "transform": transform("c2c", [6, 10], norm="backward"), "fixFor": "julia",
        "a": engine("reference"), "b": result(data(np.fft.fftshift(FULL)))}, {"view": "values", "table": "b"}),
    "pasted": ("explained", {
        "signal": signal(data=data(LINE, 6)), "transform": transform("c2c", [12], precision="double"),
        "fixFor": "numpy", "a": engine("fftw"), "b": result(data(np.fft.fft(LINE).conj(), 3))},
        {"parts": "re-im", "sample_rate": 48000}),
    "recorded": ("agree", {
        **RECORDED, "fixFor": "cufft", "a": engine("fftw"), "b": engine("cufft"),
        "recording": {**RECORDED, "detail": "test values, not from a card", "values": HALF.astype(np.complex64)}},
        {"view": "symmetry", "side": "B", "tied": False}),
}


@pytest.fixture(autouse=True)
def in_a_folder_of_inputs(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    # With a card, the program would compute and record a result of its own.
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    arrays: dict[str, Any] = {"x": X, "full": FULL, "half": HALF, "shifted": 2.5 * np.fft.fftshift(FULL),
                              "noise": np.fft.rfft2(X[::-1] ** 2)}
    for name, array in arrays.items():
        np.save(name, array)
    np.arange(60, dtype=">i2").tofile("x.bin")
    Path("paste.txt").write_text(f"x = {LINE!r}\nX = {np.fft.fft(LINE).conj().round(4)!r}\n")


def call(words: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([os.environ["FFT_INSPECTOR"], *words.split()], capture_output=True, text=True,
                          stdin=subprocess.DEVNULL)


def holds(found: Any, promised: Any) -> bool:
    """Objects may have gained fields, and lists of objects or of a type may have gained entries."""
    if isinstance(promised, type):
        return type(found) in (int, float) if promised is float else isinstance(found, promised)
    if isinstance(promised, dict):
        return isinstance(found, dict) and all(key in found and holds(found[key], promised[key]) for key in promised)
    if isinstance(promised, np.ndarray):
        return isinstance(found, np.ndarray) and found.dtype == promised.dtype and np.array_equal(found, promised)
    if isinstance(promised, list) and promised and isinstance(promised[0], (dict, type)):
        return isinstance(found, list) and all(any(holds(some, each) for some in found) for each in promised)
    return bool(found == promised)


def write_experiment(path: str, document: dict[str, Any]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        def store(array: Any) -> str:
            # Two uses of one array name the same member.
            name = f"array{id(array)}.npy"
            if name not in archive.namelist():
                with archive.open(name, "w") as member:
                    np.save(member, np.ascontiguousarray(array))
            return name
        archive.writestr("experiment.json", json.dumps(document, default=store))


def read_experiment(path: str) -> Any:
    with np.load(path) as archive:
        def with_arrays(part: dict[str, Any]) -> dict[str, Any]:
            return {key: archive[value] if key in ("values", "lastDigit") else value for key, value in part.items()}
        return json.loads(archive["experiment.json"], object_hook=with_arrays)


@pytest.mark.parametrize("subcommand", OPTIONS)
def test_help_lists_each_option(subcommand: str) -> None:
    listed = re.findall(r"^ +--([a-z-]+)", call(subcommand + " --help").stdout, re.M)
    assert {"help", "json", *OPTIONS[subcommand].split()} <= set(listed)


@pytest.mark.parametrize("words, status, promised", CALLS, ids=[each[0] for each in CALLS])
def test_a_call_gives_its_status_and_fields(words: str, status: int, promised: dict[str, Any]) -> None:
    done = call(words + " --json")
    assert done.returncode == status, done.stderr
    found = json.loads(done.stdout)
    for key in promised:
        assert holds(found[key], promised[key]), (key, found[key])
    assert "out" not in found or Path(found["out"]).stat().st_size > 0


@pytest.mark.parametrize("words, dtype, wanted", ARRAYS, ids=[each[0] for each in ARRAYS])
def test_a_call_writes_its_array(words: str, dtype: str, wanted: Any) -> None:
    call(words + " out.npy")
    found = np.load("out.npy")
    assert (found.dtype, found.shape) == (dtype, wanted.shape)
    assert np.linalg.norm(found - wanted) < 1e-6 * np.linalg.norm(wanted)


def test_a_refusal_prints_no_json() -> None:
    done = call("read missing.npy --json")
    assert (done.returncode, done.stdout) == (2, "")


def test_a_sweep_keeps_its_columns() -> None:
    call("sweep --kind r2c --shapes 8 --engine fftw --out out.csv")
    assert Path("out.csv").read_text().startswith(SWEEP_COLUMNS)


@pytest.mark.parametrize("name", SAVED)
def test_a_file_of_format_1_opens_whole(name: str) -> None:
    wanted, experiment, view = SAVED[name]
    saved = {"format": "fft-inspector-experiment", "version": 1, "experiment": experiment, "view": {**VIEW, **view}}
    write_experiment("old.fftexp", saved)
    for out in ("again.fftexp", "summary.md"):
        done = call("export --experiment old.fftexp --out " + out)
        assert done.returncode == 0, done.stderr
    again = read_experiment("again.fftexp")
    assert holds(again, saved), again
    assert re.findall(r"\b(agree|explained|unexplained)\b", Path("summary.md").read_text().lower())[0] == wanted
