"""Installs the package, and runs the examples of docs/verify.md, as they stand there."""
from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--no-cache-dir"]
OFFLINE = ["--no-index", "--no-deps", "--no-build-isolation"]


def run(*words: str | Path, cwd: Path, **variables: str) -> subprocess.CompletedProcess[str]:
    path = f"{Path(os.environ['FFT_INSPECTOR']).parent}:{os.environ['PATH']}"
    return subprocess.run(words, cwd=cwd, env={**os.environ, "PATH": path, **variables}, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def succeed(*words: str | Path, cwd: Path, **variables: str) -> str:
    done = run(*words, cwd=cwd, **variables)
    assert done.returncode == 0, done.stdout
    return done.stdout


def replace(file: Path, old: str, new: str) -> None:
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


@pytest.fixture
def examples(tmp_path: Path) -> Path:
    page = (ROOT / "docs/verify.md").read_text()
    for name, text in re.findall(r"`([\w.]+)`:\n\n```\w+\n(.*?)```", page, re.S):
        (tmp_path / name).write_text(text)
    return tmp_path


def test_the_ctest_example(examples: Path) -> None:
    succeed("cmake", "-B", "build", "-G", "Ninja", cwd=examples)
    succeed("cmake", "--build", "build", cwd=examples)
    succeed("ctest", "--test-dir", "build", "--no-tests=error", cwd=examples)
    replace(examples / "my_fft.c", "-2 * I", "2 * I")
    succeed("cmake", "--build", "build", "--clean-first", cwd=examples)
    failed = run("ctest", "--test-dir", "build", "--output-on-failure", cwd=examples)
    assert failed.returncode != 0 and "Cause: sign" in failed.stdout


def test_the_pytest_example(examples: Path) -> None:
    assert "2 passed" in succeed(sys.executable, "-B", "-m", "pytest", cwd=examples)
    replace(examples / "test_my_fft.py", "-2j", "2j")
    failed = run(sys.executable, "-B", "-m", "pytest", cwd=examples).stdout
    assert "2 failed" in failed and failed.count("Cause: sign") == 2
    assert "_report.py" not in failed and "_api.py" not in failed


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_pip_installs_it(tmp_path: Path, source: str) -> None:
    repository = tmp_path / "repository"
    shutil.copytree(ROOT / "app/python", repository / "app/python")
    if source == "wheel":
        succeed(*PIP, "wheel", *OFFLINE, "./app/python", cwd=repository)
        what = str(next(repository.glob("*-py3-none-any.whl")))
    else:
        for words in ["init"], ["add", "."], ["-c", "user.name=Test", "-c", "user.email=", "commit", "-m", "All"]:
            succeed("git", *words, cwd=repository)
        what = f"git+{repository.as_uri()}#subdirectory=app/python"
    site = tmp_path / "site"
    succeed(*PIP, "install", *OFFLINE, "--target", site, what, cwd=tmp_path, PYTHONPATH="")
    assert (site / "fft_inspector/py.typed").exists()
    version = succeed("fft-inspector", "--version", cwd=tmp_path).split()[-1]
    assert (site / f"fft_inspector-{version}.dist-info").exists()
    script = "import fft_inspector as fi; fi.assert_fft([1., 2.], [3., -1.], kind='c2c', strict=False)"
    succeed(sys.executable, "-c", script, cwd=tmp_path, PYTHONPATH=str(site))
