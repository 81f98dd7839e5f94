"""The script one would write instead: build a test x device matrix with ElementTree.

Usage: etree_baseline.py DIR [DIR2]

Each DIR holds one folder of JUnit XML reports per device. Prints the row and outcome counts
of each run as JSON and, given two runs, the per-device changes from the first to the second.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

OUTCOMES = ("pass", "skip", "xfail", "fail")
CHANGES = ("regressions", "fixes", "newly_skipped", "vanished", "added")
Key = tuple[str, str, str]  # file, class and test name, with the device taken out
Matrix = dict[str, dict[Key, str]]  # device -> test -> outcome


def outcome_of(case: ElementTree.Element) -> str:
    outcome = "pass"
    for child in case:
        if child.tag in ("failure", "error"):
            return "fail"
        if child.tag == "skipped":
            outcome = "xfail" if child.get("type") == "pytest.xfail" else "skip"
    return outcome


def load(run: Path) -> Matrix:
    matrix: Matrix = {}
    for folder in sorted(path for path in run.iterdir() if path.is_dir()):
        suffix, token = folder.name.upper(), f"_{folder.name}"
        column = matrix[folder.name] = {}
        for report in sorted(folder.rglob("*.xml")):
            for case in ElementTree.parse(report).iter("testcase"):
                name = case.get("name", "")
                before, found, after = name.rpartition(token)
                key = (
                    sys.intern(case.get("file", "")),
                    sys.intern(case.get("classname", "").removesuffix(suffix)),
                    sys.intern(before + after if found else name),
                )
                column[key] = outcome_of(case)
    return matrix


def classify(old: str, new: str | None) -> str | None:
    if new is None:
        return "vanished"
    if new == "fail":
        return "regressions"
    if new == "skip":
        return "newly_skipped"
    return "fixes" if (old, new) == ("fail", "pass") else None


def diff(base: dict[Key, str], head: dict[Key, str]) -> dict[str, int]:
    found = Counter(classify(old, new) for k, old in base.items() if (new := head.get(k)) != old)
    found["added"] = sum(key not in base for key in head)
    return {change: found[change] for change in CHANGES}


def tally(column: dict[Key, str]) -> dict[str, int]:
    found = Counter(column.values())
    return {outcome: found[outcome] for outcome in OUTCOMES}


def main() -> None:
    folders = [Path(argument) for argument in sys.argv[1:]]
    if len(folders) not in (1, 2) or not all(folder.is_dir() for folder in folders):
        sys.exit("usage: etree_baseline.py DIR [DIR2]")
    runs = dict(zip(("base", "head"), map(load, folders)))
    report: dict[str, object] = {
        "rows": {name: len(set().union(*run.values())) for name, run in runs.items()},
        "counts": {name: {d: tally(run[d]) for d in run} for name, run in runs.items()},
    }
    if "head" in runs:
        base, head = runs["base"], runs["head"]
        report["changes"] = {d: diff(base.get(d, {}), head.get(d, {})) for d in base | head}
    print(json.dumps(report, indent=2))


if __name__ == "__main__":
    main()
