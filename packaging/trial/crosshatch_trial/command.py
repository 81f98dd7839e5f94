"""The command line of `run`."""

from __future__ import annotations

import argparse
import fcntl
import functools
import os
import re
import shlex
import shutil
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

from .checkout import require_same_sources
from .dialects import dialects_of
from .folder import WITH, WITHOUT, Refusal, Test, Trial, read_trial
from .processes import INTERRUPTED, Lifeline, run_guarded
from .results import NOT_FOUND, UNAVAILABLE, Results
from .schedule import Schedule, own_columns, shard_of
from .scratch import Scratch
from .session import Session, say
from .watched_pytest import Limits

_SCRATCH_PREFIX = "crosshatch-trial-"
_SECONDS_FOR_LOCK = 15


def main(words: Sequence[str]) -> int:
    options = _parse(words)
    try:
        trial = read_trial(Path(__file__).resolve().parents[2])
        columns = sorted({test.column for test in trial.tests})
        for name in set(options.device).difference(columns):
            raise Refusal(f"the trial has no column {name}, only {', '.join(columns)}")
        require_same_sources(trial, options.checkout.resolve())
        (trial.folder / "results" / "logs").mkdir(parents=True, exist_ok=True)
        with _lock(trial, options) as lock:
            root = _new_scratch_folder(lock)
            status = run_guarded(
                functools.partial(_work, trial, options, root), functools.partial(_remove, root)
            )
    except (Refusal, OSError) as error:
        say(f"run: {error}")
        return 2
    if status == INTERRUPTED:
        say("Interrupted. The same command goes on from here.")
    return status


def _work(trial: Trial, options: argparse.Namespace, root: Path, lifeline: Lifeline) -> int:
    chosen = [test for test in trial.tests if test.column in (options.device or [test.column])]
    tests = shard_of(chosen, *options.shard)
    columns = own_columns(chosen, options.device)
    timeout = options.timeout or trial.timeout
    limits = Limits(timeout, options.collection_timeout or max(180, 4 * timeout))
    try:
        results = Results(trial)
        if options.device:
            results.note(only=options.device)
        for test in tests:
            results.reopen_if_never_found(test)
        schedule = Schedule(trial, tests, results, options.repeat)
        if schedule.tries_left_in_all() > 0:
            if columns and not options.device:
                say(f"This machine is taken to be {', '.join(columns)}.")
            checkout = options.checkout.resolve()
            dialects = dialects_of(trial, checkout)
            scratch = Scratch(root, checkout, trial, dialects)
            Session(trial, scratch, dialects, results, columns, limits, lifeline).run(schedule)
    except (Refusal, OSError) as error:
        say(f"run: {error}")
        return 2
    return _sum_up(trial, tests, results)


def _sum_up(trial: Trial, tests: Sequence[Test], results: Results) -> int:
    ran = sum(
        not {UNAVAILABLE, *NOT_FOUND}.issuperset(
            results.outcomes(test, WITH) + results.outcomes(test, WITHOUT)
        )
        for test in tests
    )
    others = " The others cannot run here; the verdict says why." if ran < len(tests) else ""
    say(f"Next: crosshatch verdict {shlex.quote(str(trial.folder))} --repo REPOSITORY")
    say(f"{ran} of {len(tests)} tests have run.{others}")
    return 2 if tests and not ran else 0


def _lock(trial: Trial, options: argparse.Namespace) -> TextIO:
    """A run that was just killed holds it until it has cleaned up."""
    share = "-".join(map(str, [*options.shard, *sorted(options.device)])).replace("/", "-")
    lock = open(trial.folder / "results" / f".lock-{share[:200]}", "a+", encoding="utf-8")
    deadline = time.monotonic() + _SECONDS_FOR_LOCK
    while True:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return lock
        except BlockingIOError:
            if time.monotonic() > deadline:
                raise Refusal("another run is at work on these tests") from None
            time.sleep(0.05)


def _new_scratch_folder(lock: TextIO) -> Path:
    """The lock names it, so that the next run can remove what a power cut has left."""
    parent = Path(tempfile.gettempdir()).resolve()
    lock.seek(0)
    if re.fullmatch(_SCRATCH_PREFIX + r"\w+", left := lock.read()):
        # A copy of the trial's folder may name the scratch copy of a run that is at work.
        if not _is_in_use(parent / left):
            _remove(parent / left)
    root = Path(tempfile.mkdtemp(prefix=_SCRATCH_PREFIX, dir=parent))
    fcntl.flock(os.open(root, os.O_RDONLY), fcntl.LOCK_SH)
    lock.truncate(0)
    lock.write(root.name)
    lock.flush()
    return root


def _is_in_use(root: Path) -> bool:
    try:
        fcntl.flock(os.open(root, os.O_RDONLY), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        return True
    return False


def _remove(root: Path) -> None:
    # Tests leave folders that may not be entered.
    for above, names, _ in os.walk(root):
        for folder in (Path(above, name) for name in names):
            if not folder.is_symlink() and not os.access(folder, os.R_OK | os.W_OK | os.X_OK):
                folder.chmod(0o700)
    shutil.rmtree(root, ignore_errors=True)


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError("must be a whole number above zero")
    return int(text)


def _shard(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d+)/(\d+)", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise argparse.ArgumentTypeError("must be like 1/4, 2/4, 3/4 or 4/4")
    return int(found[1]), int(found[2])


def _parse(words: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "run",
        "run CHECKOUT [PYTHON] [options]",
        "Runs this trial on a scratch copy of the checkout, or goes on with it.",
    )
    add = parser.add_argument
    add("checkout", metavar="CHECKOUT", type=Path, help="what the trial was made from")
    add("python", metavar="PYTHON", nargs="?", help="the suite's Python; default: python3")
    add("--device", metavar="NAME", action="append", default=[], help="this machine's column")
    add("--shard", metavar="K/N", type=_shard, default=(1, 1), help="run one of N parts")
    add("--repeat", metavar="N", type=_count, default=1, help="more tries than the trial asks")
    add("--timeout", metavar="SECONDS", type=_count, help="for a test; default: the trial's")
    add("--collection-timeout", metavar="SECONDS", type=_count, help="for importing a file")
    options = parser.parse_args(words)
    if options.python and (words[0].startswith("-") or words[1] != options.python):
        parser.error("give CHECKOUT and PYTHON before the options")
    return options
