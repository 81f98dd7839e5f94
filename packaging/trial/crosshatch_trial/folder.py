"""What Crosshatch wrote into the trial's folder."""

from __future__ import annotations

import json
import shlex
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

VERSION = 1
WITH, WITHOUT = "with", "without"
# In the names of reports, logs and edited files, so that an import never takes them for a run's.
FILE_MARK = ".crosshatch-trial"


class Refusal(Exception):
    """Why the trial cannot be run, worded for the user."""


@dataclass(frozen=True)
class Test:
    number: int
    """Its line in tests.jsonl, counted from zero."""
    label: str
    column: str
    path: str
    start: str
    """The folder that pytest is started in."""
    owner: str
    name: str
    names_device: bool
    is_selected: bool
    settings: tuple[tuple[str, str], ...]

    @property
    def backend(self) -> str:
        return self.column.partition("/")[0]


@dataclass(frozen=True)
class Edit:
    path: str
    is_new: bool
    content: bytes | None
    """None if it deletes the file."""


@dataclass(frozen=True)
class Trial:
    folder: Path
    id: str
    is_lift: bool
    commit: str | None
    timeout: int
    repeat: int
    tests: list[Test]
    edits: list[Edit]
    digests: dict[str, str]
    """Of the files that it was made from, by path."""


def digest_of(content: bytes) -> str:
    """As the recorder's: a checkout with other line ends, or another encoding, agrees."""
    return f"{zlib.crc32(content.translate(None, bytes([13, *range(128, 256)]))):08x}"


def read_trial(folder: Path) -> Trial:
    try:
        head = json.loads((folder / "trial.json").read_bytes())
        if head["version"] != VERSION:
            raise ValueError("trial.json is of another version")
        lines = (folder / "tests.jsonl").read_bytes()
        if digest_of(lines) != head["tests"]:
            raise ValueError("tests.jsonl has changed")
        return Trial(
            folder,
            head["id"],
            head["kind"] == "lift",
            head["commit"],
            head["timeout"],
            head["repeat"],
            [_test_of(number, json.loads(line)) for number, line in enumerate(lines.splitlines())],
            [_edit_of(folder, number, edit) for number, edit in enumerate(head["edits"])],
            {_inside(one["path"]): one["digest"] for one in head["sources"]},
        )
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise Refusal(f"{folder} is damaged ({error}); copy or write the trial again") from error


def _inside(path: str) -> str:
    if path.startswith("/") or ".." in PurePosixPath(path).parts:
        raise ValueError(f"{path} leads out of the checkout")
    return path


def _test_of(number: int, line: dict[str, Any]) -> Test:
    settings = (word.partition("=") for word in shlex.split(line["environment"]))
    return Test(
        number,
        line["test"],
        line["device"],
        _inside(line["path"]),
        _inside(line["start"]),
        line["class"],
        line["name"],
        line["names_device"],
        line["role"] == "selected",
        tuple((name, value) for name, _, value in settings),
    )


def _edit_of(folder: Path, number: int, edit: dict[str, Any]) -> Edit:
    name = f"edits/{number}{FILE_MARK}"
    content = (folder / name).read_bytes() if edit["after"] else None
    if content is not None and digest_of(content) != edit["after"]:
        raise ValueError(f"{name} has changed")
    return Edit(_inside(edit["path"]), not edit["before"], content)
