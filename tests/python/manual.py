"""Follows a page of the manual as its reader would. As a program: manual.py PAGE FOLDER, with FFT_INSPECTOR set.

A code block under a line such as "`name.c`:" is a file. A `console` block has commands after "$ ", each with the output
that it must give, where "..." stands for any text. A command must exit 0, unless "$ echo $?" follows with its status.
"""
from __future__ import annotations

import doctest
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Command:
    line: str
    output: str
    status: int = 0


def run(*words: str | Path, cwd: Path, **variables: str) -> subprocess.CompletedProcess[str]:
    """Runs with the program under test, and this Python, first on the path."""
    folders = [Path(os.environ["FFT_INSPECTOR"]).absolute().parent, Path(sys.executable).parent, os.environ["PATH"]]
    return subprocess.run(words, cwd=cwd, env={**os.environ, "PATH": ":".join(map(str, folders)), **variables},
                          text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def write_files(page: Path, folder: Path) -> None:
    for name, text in re.findall(r"^`([\w.]+)`:\n\n```\w+\n(.*?)```", page.read_text(), re.S | re.M):
        (folder / name).write_text(text)


def commands_of(page: Path) -> list[Command]:
    commands: list[Command] = []
    for block in re.findall(r"^```console\n(.*?)```", page.read_text(), re.S | re.M):
        for entry in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.M)[1:]:
            line, _, output = entry.partition("\n")
            if line == "echo $?":
                commands[-1].status = int(output)
            else:
                commands.append(Command(line, output))
    return commands


def follow(page: Path, folder: Path) -> None:
    write_files(page, folder)
    for command in commands_of(page):
        done = run("bash", "-o", "pipefail", "-c", command.line, cwd=folder)
        transcript = f"$ {command.line}\n{done.stdout}"
        assert done.returncode == command.status, f"{transcript}It exited {done.returncode}."
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        matches = doctest.OutputChecker().check_output(command.output or "...", done.stdout, flags)
        assert matches, f"{transcript}The manual shows:\n{command.output}"


if __name__ == "__main__":
    follow(Path(sys.argv[1]), Path(sys.argv[2]))
