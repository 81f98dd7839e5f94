"""Which tests are still to run, on which side, and which of them may share a process."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from .folder import WITH, WITHOUT, Test, Trial
from .results import UNAVAILABLE, Results

_MAY_VARY = {"pass", "fail", "error"}
_TRIES_TO_CONFIRM = 3


def shard_of(tests: Sequence[Test], number: int, count: int) -> list[Test]:
    """In stretches, so that few shards import the same file."""
    ordered = sorted(tests, key=lambda test: (test.path, test.number))
    return [test for at, test in enumerate(ordered) if at * count // len(ordered) == number - 1]


def own_columns(tests: Sequence[Test], named: Sequence[str]) -> set[str]:
    """Those that this machine is taken to be, where a test cannot show it."""
    if named:
        return {test.column for test in tests}
    twins = twins_among(tests)
    unclear = [test for test in tests if not test.names_device or test in twins]
    columns = {test.column for test in unclear if test.is_selected}
    columns = columns or {test.column for test in unclear}
    return columns if len(columns) == 1 else set()


def twins_among(tests: Sequence[Test]) -> set[Test]:
    """Those that would be run in just the same way for another column."""
    ways = {test: (test.path, test.owner, test.name, test.settings) for test in tests}
    counts = Counter(ways.values())
    return {test for test in tests if counts[ways[test]] > 1}


class Schedule:
    def __init__(self, trial: Trial, tests: Sequence[Test], results: Results, repeat: int) -> None:
        self._is_lift, self._tests, self._results = trial.is_lift, tests, results
        self._repeat = max(repeat, trial.repeat)
        self.sides = (WITH, WITHOUT) if trial.is_lift else (WITHOUT, WITH)

    def due(self, side: str) -> list[Test]:
        return [test for test in self._tests if self.tries_left(test, side) > 0]

    def tries_left_in_all(self) -> int:
        return sum(self.tries_left(test, side) for test in self._tests for side in self.sides)

    def tries_left(self, test: Test, side: str) -> int:
        seen = {one: self._results.outcomes(test, one) for one in self.sides}
        if any(UNAVAILABLE in outcomes for outcomes in seen.values()):
            return 0
        if self._is_lift and side == WITHOUT:
            # It shows that the site acts on this machine, and that the file is broken only by us.
            return int(not seen[WITHOUT] and bool({"pass", "uncollected"} & set(seen[WITH])))
        if not _MAY_VARY.issuperset(seen[side]):
            return 0
        wanted = self._repeat
        both = {*seen[WITH], *seen[WITHOUT]}
        if not self._is_lift and len(both) > 1 and both <= _MAY_VARY:
            # A flake must pass neither for a repair nor for harm.
            wanted = max(wanted, _TRIES_TO_CONFIRM)
        return max(0, wanted - len(seen[side]))


def batches_of(tests: Sequence[Test], isolates_files: bool) -> list[list[Test]]:
    batches: defaultdict[object, list[Test]] = defaultdict(list)
    for test in tests:
        batches[test.start, test.settings, isolates_files and test.path].append(test)
    return list(batches.values())
