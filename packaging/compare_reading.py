"""Runs a suite under the recorder, and lists each cell where reading alone names another cause."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="packaging/dev compare", description=__doc__)
    parser.add_argument("--crosshatch", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--repo", default=".", metavar="DIR", help="the suite's checkout")
    parser.add_argument("--source", action="append", default=[], metavar="DIR")
    parser.add_argument("--results", metavar="PATH", help="recorded reports, in place of a command")
    parser.add_argument("command", nargs="*", help="after --, a command that runs pytest")
    options = parser.parse_args()
    if bool(options.command) == bool(options.results):
        parser.error("give either a command or --results")
    return options


class Comparison:
    def __init__(self, options: argparse.Namespace, scratch: Path):
        self.options, self.scratch = options, scratch

    def crosshatch(self, *arguments: str | Path) -> str:
        command = [self.options.crosshatch, "--store", self.scratch / "store.db", *arguments]
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
        if done.returncode:
            sys.exit(done.returncode)
        return done.stdout

    def record(self) -> Path:
        plugin, report = self.scratch / "plugin", self.scratch / "junit.xml"
        self.crosshatch("recorder", "-o", plugin)
        path = os.pathsep.join(filter(None, [str(plugin), os.environ.get("PYTHONPATH")]))
        command = [*self.options.command, "-p", "pytest_crosshatch", f"--junitxml={report}"]
        subprocess.run(command, env=os.environ | {"PYTHONPATH": path}, stdout=sys.stderr)
        return report

    def why(self, *flags: str) -> list[Json]:
        sources = [f"--source={folder}" for folder in self.options.source]
        text = self.crosshatch(
            "why", "run", "--repo", self.options.repo, *sources, "--format=jsonl", *flags
        )
        return [json.loads(line) for line in text.split("\n") if line]


def place_of(cause: Json) -> str:
    return f"{cause['file']}:{cause['line']}"


def verdict_on(recorded: Json, read: Json) -> str:
    # Every expected failure that applies is as responsible as the next.
    acted = recorded["causes"] if recorded["outcome"] != "skip" else recorded["causes"][:1]
    if not read["causes"]:
        return "unresolved"
    if place_of(read["causes"][0]) in [place_of(cause) for cause in acted if cause["recorded"]]:
        return "agrees"
    return f"wrong and {read['causes'][0]['confidence']}"


def main() -> int:
    options = parse_options()
    with tempfile.TemporaryDirectory() as scratch:
        comparison = Comparison(options, Path(scratch))
        comparison.crosshatch("import", options.results or comparison.record(), "--run", "run")
        pairs = list(zip(comparison.why(), comparison.why("--no-recorded"), strict=True))

    verdicts: Counter[str] = Counter()
    for recorded, read in pairs:
        cause = next(iter(recorded["causes"]), {"recorded": False})
        verdict = verdict_on(recorded, read) if cause["recorded"] else "not recorded"
        verdicts[verdict] += 1
        if verdict != "agrees":
            truth = f"recorded {place_of(cause)} ({cause['kind']})" if cause["recorded"] else ""
            guess = [f"read {place_of(one)}" for one in read["causes"][:1]]
            print(verdict, recorded["test"], recorded["device"], truth, *guess, sep="\t")

    judged = verdicts.total() - verdicts["not recorded"]
    others = "".join(f"; {count} {name}" for name, count in verdicts.items() if name != "agrees")
    print(f"Reading agrees for {verdicts['agrees']} of {judged} recorded causes{others}.")
    return int(verdicts["agrees"] < judged)


if __name__ == "__main__":
    sys.exit(main())
