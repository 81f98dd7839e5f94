"""The copy of the checkout that the tests run in, with or without the edits."""

from __future__ import annotations

import os
import re
import shutil
import stat
from collections.abc import Sequence
from pathlib import Path

from .dialects import Dialect
from .folder import WITH, Refusal, Trial

_LEFT_OUT = {".git", "__pycache__", ".pytest_cache"}
_MARKS_OF_OTHER_FOLDERS = ("pyvenv.cfg", "conda-meta", "runner/crosshatch_trial")
_COMPILED = re.compile(r"\.(so(\.\d+)*|dylib|a|o)$")


class Scratch:
    def __init__(self, root: Path, checkout: Path, trial: Trial, dialects: Sequence[Dialect]):
        self.root, self.checkout = root, checkout
        self.tree = root / "tree" / checkout.name
        self._edits = trial.edits
        needed = [edit.path for edit in trial.edits] + [test.path for test in trial.tests]
        self._needed = {checkout / above for path in set(needed) for above in Path(path).parents}
        self._linked = {checkout / name for one in dialects for name in one.bulky_folders}
        self._copy(checkout, self.tree)
        # The recorder names files from the folder that has this.
        (self.tree / ".git").mkdir()
        (root / "tmp").mkdir()
        self._originals = {
            edit.path: None if edit.is_new else (checkout / edit.path).read_bytes()
            for edit in trial.edits
        }

    def show(self, side: str) -> None:
        for edit in self._edits:
            file = self.tree / edit.path
            if not file.resolve().is_relative_to(self.tree):
                raise Refusal(f"{edit.path} lies behind a link that leaves the checkout")
            content = edit.content if side == WITH else self._originals[edit.path]
            if content is None:
                file.unlink(missing_ok=True)
            else:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)

    def counterpart(self, path: str) -> str:
        """The copy of a path that lies in the checkout. Any other text comes back as it is."""
        real = Path(os.path.realpath(path)) if os.path.isabs(path) else None
        if not real or not real.is_relative_to(self.checkout):
            return path
        copy = self.tree / real.relative_to(self.checkout)
        return str(copy) if os.path.lexists(copy) else path

    def _copy(self, source: Path, target: Path) -> None:
        target.mkdir(parents=True)
        for entry in os.scandir(source):
            path, copy = Path(entry.path), target / entry.name
            if entry.name in _LEFT_OUT or path == self.root:
                continue
            if entry.is_symlink():
                goal = Path(os.path.realpath(path))
                is_inside = goal.is_relative_to(self.checkout)
                copy.symlink_to(self.tree / goal.relative_to(self.checkout) if is_inside else goal)
            elif entry.is_dir():
                self._copy_folder(path, copy)
            elif _COMPILED.search(entry.name):
                copy.symlink_to(path)
            elif entry.is_file():
                shutil.copyfile(path, copy)
                copy.chmod(entry.stat().st_mode | stat.S_IWUSR)

    def _copy_folder(self, folder: Path, copy: Path) -> None:
        if folder in self._needed:
            self._copy(folder, copy)
        elif folder in self._linked:
            copy.symlink_to(folder)
        elif not any((folder / mark).exists() for mark in _MARKS_OF_OTHER_FOLDERS):
            self._copy(folder, copy)
