"""Runs the manual's examples as they stand there, checks its links, and installs the package as it says."""
from __future__ import annotations

import re
import shutil
import sys
from pathlib import Path

import pytest
from manual import commands_of, follow, run, write_files

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"
PAGES = sorted(DOCS.rglob("*.md"))
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--no-cache-dir"]
OFFLINE = ["--no-index", "--no-deps", "--no-build-isolation"]


def succeed(*words: str | Path, cwd: Path, **variables: str) -> str:
    done = run(*words, cwd=cwd, **variables)
    assert done.returncode == 0, done.stdout
    return done.stdout


def replace(file: Path, old: str, new: str) -> None:
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def name_of(page: Path) -> str:
    return str(page.relative_to(ROOT))


def prose_of(page: Path) -> str:
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.S | re.M)


def links_of(page: Path) -> list[tuple[Path, str]]:
    """The file and the anchor of each link and picture that stays in the repository."""
    targets = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`]*`", "", prose_of(page)))
    return [((page.parent / (file or page.name)).resolve(), anchor) for file, anchor in targets]


def anchors_of(page: Path) -> list[str]:
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", [ROOT / "README.md", *PAGES], ids=name_of)
def test_links_resolve(page: Path) -> None:
    for file, anchor in links_of(page):
        assert file.exists()
        assert not anchor or anchor in anchors_of(file)
        # The window's Help holds only these.
        assert page not in PAGES or file in PAGES or file.match("docs/pictures/*.png")


def test_every_page_and_picture_is_linked() -> None:
    linked = {file for page in [ROOT / "README.md", *PAGES] for file, _ in links_of(page) if file != page}
    assert {*PAGES, *DOCS.rglob("*.png")} - linked == set()


@pytest.mark.parametrize("page", [page for page in PAGES if "```console" in page.read_text()], ids=name_of)
def test_commands_do_what_is_shown(page: Path, tmp_path: Path) -> None:
    assert commands_of(page)
    follow(page, tmp_path)


def test_the_readme_shows_the_whole_output(tmp_path: Path) -> None:
    readme = (ROOT / "README.md").read_text()
    example = re.search(r"\$ cat paste.txt\n(.*?)\$ scripts/run (.*?)\n(.*?)```", readme, re.S)
    assert example
    (tmp_path / "paste.txt").write_text(example[1])
    printed = run("fft-inspector", *example[2].split(), cwd=tmp_path).stdout
    version = re.compile(r"FFTW [\d.]+")
    assert version.sub("FFTW", printed) == version.sub("FFTW", example[3])


@pytest.mark.parametrize("session", ["$ false", "$ true\n$ echo $?\n1", "$ echo one two\n... three"])
def test_an_untrue_example_fails(session: str, tmp_path: Path) -> None:
    (tmp_path / "page.md").write_text(f"```console\n{session}\n```\n")
    with pytest.raises(AssertionError):
        follow(tmp_path / "page.md", tmp_path)


@pytest.fixture
def examples(tmp_path: Path) -> Path:
    write_files(DOCS / "test-your-fft.md", tmp_path)
    return tmp_path


def test_the_ctest_example(examples: Path) -> None:
    succeed("cmake", "-B", "build", "-G", "Ninja", cwd=examples)
    succeed("cmake", "--build", "build", cwd=examples)
    failed = run("ctest", "--test-dir", "build", "--output-on-failure", cwd=examples)
    assert failed.returncode != 0 and "Cause: twiddle" in failed.stdout
    replace(examples / "my_fft.c", "(k / n)", "k / n")
    succeed("cmake", "--build", "build", "--clean-first", cwd=examples)
    succeed("ctest", "--test-dir", "build", "--no-tests=error", cwd=examples)


def test_the_pytest_example(examples: Path) -> None:
    assert "2 passed" in succeed(sys.executable, "-B", "-m", "pytest", cwd=examples)
    replace(examples / "test_my_fft.py", "-2j", "2j")
    # -rN leaves out the closing summary, which repeats each report in full where the variable CI is set.
    failed = run(sys.executable, "-B", "-m", "pytest", "-rN", cwd=examples).stdout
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
