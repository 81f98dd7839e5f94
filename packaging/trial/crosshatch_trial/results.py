"""The results so far. Each start appends to a file of its own, so shards merge by copying."""

from __future__ import annotations

import json
import os
import secrets
import time
from collections import defaultdict
from datetime import datetime, timezone
from typing import Any

from .folder import WITH, WITHOUT, Test, Trial

UNAVAILABLE = "unavailable"
"""The outcome of a test that this machine cannot run. Another start tries it again."""
NOT_FOUND = {"absent", "uncollected"}


class Results:
    def __init__(self, trial: Trial) -> None:
        self._id = trial.id
        self.folder = trial.folder / "results"
        self.name = f"{datetime.now(timezone.utc):%Y%m%d-%H%M%S-%f}-{secrets.token_hex(2)}"
        self._outcomes: defaultdict[tuple[int, str], list[str]] = defaultdict(list)
        for file in sorted(self.folder.glob("*.jsonl")):
            for line in file.read_bytes().splitlines():
                self._recall(line)

    def outcomes(self, test: Test, side: str) -> list[str]:
        return self._outcomes[test.number, side]

    def add(self, test: Test, side: str, outcome: str, **details: object) -> None:
        self.outcomes(test, side).append(outcome)
        self.note(test=test.number, side=side, outcome=outcome, at=int(time.time()), **details)

    def reopen_if_never_found(self, test: Test) -> None:
        """The user may have mended the environment since."""
        seen = {*self.outcomes(test, WITH), *self.outcomes(test, WITHOUT)}
        if seen and seen <= NOT_FOUND:
            self.note(again=test.number)
            self._forget_not_found(test.number)

    def note(self, **facts: object) -> None:
        with open(self.folder / f"{self.name}.jsonl", "a", encoding="ascii") as file:
            file.write(json.dumps({"trial": self._id, **facts}) + "\n")
            file.flush()
            # A lifted test may take the whole machine down.
            os.fsync(file)

    def _forget_not_found(self, number: int) -> None:
        for outcomes in (self._outcomes[number, side] for side in (WITH, WITHOUT)):
            outcomes[:] = [one for one in outcomes if one not in NOT_FOUND]

    def _recall(self, line: bytes) -> None:
        try:
            record: dict[str, Any] = json.loads(line)
            if record["trial"] == self._id and "again" in record:
                self._forget_not_found(record["again"])
            elif record["trial"] == self._id and record["outcome"] != UNAVAILABLE:
                self._outcomes[record["test"], record["side"]].append(record["outcome"])
        except (ValueError, LookupError, TypeError):
            # No result, or one that a kill cut short, whose test then runs again.
            pass
