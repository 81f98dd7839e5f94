"""What a report says once: the commit, the accelerator, versions and the flags of the mode."""

from __future__ import annotations

import os
import platform
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

from .dialects import DIALECTS
from .dialects.dialect import names_in_module
from .source.files import checkout_of

_SWITCH = re.compile(r"[01]|true|false|on|off", re.IGNORECASE)
_WORDS = re.compile(r"""[\w.,:"'\[\] -]{1,80}""")


def facts_of_process() -> dict[str, Any]:
    versions = {"python": platform.python_version()}
    for name in ["pytest", *(name for dialect in DIALECTS for name in dialect.libraries)]:
        if "__version__" in names_in_module(name):
            versions[name] = str(names_in_module(name)["__version__"])
    for dialect in DIALECTS:
        versions.update(dialect.versions())
    return {
        "system": f"{sys.platform} {platform.machine()}",
        "versions": versions,
        "flags": {name: value for name, value in os.environ.items() if _is_flag(name, value)},
    }


def facts_of_accelerator(may_probe: bool) -> dict[str, Any]:
    found = next(filter(None, (dialect.accelerator(may_probe) for dialect in DIALECTS)), None)
    if not found:
        return {}
    return {"accelerator": found.backend, **({"model": found.model} if found.model else {})}


def _is_flag(name: str, value: str) -> bool:
    """A whole family is known only by its prefix, so its values must be mere switches."""
    return any(
        name in dialect.flags
        and _WORDS.fullmatch(value)
        or name.startswith(dialect.switches)
        and _SWITCH.fullmatch(value)
        for dialect in DIALECTS
    )


def facts_of_checkout(test_file: Path) -> dict[str, Any]:
    """Nothing, unless git tracks that file: tests may be installed inside another checkout."""
    test_file = test_file.resolve()
    checkout = checkout_of(test_file.parent)

    def git(*arguments: str) -> str:
        return (
            subprocess.run(
                ["git", "--no-optional-locks", "--literal-pathspecs", *arguments],
                cwd=checkout,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=20,
                check=True,
            )
            .stdout.decode(errors="replace")
            .strip()
        )

    try:
        if not checkout or not git("ls-files", "--", str(test_file.parent)):
            return {}
        changes = git("status", "--porcelain", "--untracked-files=no", "--ignore-submodules")
        is_tracked = git("ls-files", "--", str(test_file))
        commit = git("rev-parse", "--verify", "HEAD")
    except (OSError, subprocess.SubprocessError):
        return {}
    return {"commit": commit, "dirty": bool(changes) or not is_tracked}
