"""Whether a checkout is what the trial was made from."""

from __future__ import annotations

import subprocess
from pathlib import Path

from .folder import Refusal, Trial, digest_of


def require_same_sources(trial: Trial, checkout: Path) -> None:
    if not checkout.is_dir():
        raise Refusal(f"{checkout} is no folder")
    faults = _differences(trial, checkout)
    if not faults and trial.commit and _is_at_other_commit(checkout, trial.commit):
        faults = ["it is at another commit"]
    if faults:
        more = f", and {len(faults) - 3} more" if len(faults) > 3 else ""
        wanted = f"check out {trial.commit}" if trial.commit else "copy that working tree"
        raise Refusal(
            f"{checkout} is not what the trial was made from: {', '.join(faults[:3])}{more}; "
            f"{wanted}, without the edits"
        )


def _differences(trial: Trial, checkout: Path) -> list[str]:
    needed = {edit.path for edit in trial.edits} | {test.path for test in trial.tests}
    faults = [
        f"{edit.path} exists"
        for edit in trial.edits
        if edit.is_new and (checkout / edit.path).exists()
    ]
    for path, digest in trial.digests.items():
        file = checkout / path
        if file.is_file():
            if digest_of(file.read_bytes()) != digest:
                faults.append(f"{path} differs")
        # A sparse checkout leaves out whole folders.
        elif path in needed or file.parent.is_dir():
            faults.append(f"{path} is missing")
    return faults


def _is_at_other_commit(checkout: Path, commit: str) -> bool:
    """False where git cannot tell, as in an unpacked archive."""
    if not (checkout / ".git").exists() or not commit.isalnum():
        return False
    command = ["git", "rev-parse", "HEAD^{tree}", commit + "^{tree}"]
    try:
        found = subprocess.run(command, cwd=checkout, capture_output=True, check=True, timeout=60)
    except (OSError, subprocess.SubprocessError):
        return False
    return len(set(found.stdout.split())) > 1
