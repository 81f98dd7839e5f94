"""Decides where each package of the checkout is imported from."""

from __future__ import annotations

import importlib.machinery
import importlib.util
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from .folder import Trial
from .redirection import TEST_FOLDERS, Layout
from .scratch import Scratch

_HOMES = ("", "src", "lib", "python")


def layout_of(trial: Trial, scratch: Scratch) -> Layout:
    """An installed package stays in use, since the checkout's may never have been built."""
    starts = {scratch.tree / test.start for test in trial.tests}
    homes, overlaid = {}, {}
    for package in _packages_in(scratch.tree):
        installed = _installed(package.name)
        if not installed or package.name in homes:
            continue
        is_editable = installed.is_relative_to(scratch.checkout) and Path(
            scratch.counterpart(str(installed))
        ).is_relative_to(scratch.tree)
        hides_it = package.parent in starts and (package / "__init__.py").is_file()
        if is_editable or hides_it and not _is_compiled(installed):
            homes[package.name] = str(package.parent)
        else:
            homes[package.name] = str(installed.parent)
            overlaid[package.name] = str(package.parent)
    own = {edit.path for edit in trial.edits} | {test.path for test in trial.tests}
    return Layout(
        checkout=str(scratch.checkout),
        tree=str(scratch.tree),
        homes=homes,
        overlaid=overlaid,
        own_files=sorted(str(scratch.tree / path) for path in own),
    )


def _packages_in(tree: Path) -> Iterator[Path]:
    for home in (tree / name for name in _HOMES if (tree / name).is_dir()):
        for folder in sorted(home.iterdir()):
            is_common = folder.name in TEST_FOLDERS or folder.name in sys.stdlib_module_names
            if folder.is_dir() and folder.name.isidentifier() and not is_common:
                yield folder


def _installed(name: str) -> Path | None:
    spec = importlib.util.find_spec(name)
    if not spec or not spec.origin or not spec.submodule_search_locations:
        return None
    return Path(os.path.realpath(os.path.dirname(spec.origin)))


def _is_compiled(package: Path) -> bool:
    suffixes = tuple(importlib.machinery.EXTENSION_SUFFIXES)
    return any(name.endswith(suffixes) for _, _, names in os.walk(package) for name in names)
