"""Patches random cells of a real suite, each from a run that holds no other cell of its file, and
reruns their neighbours. Exits with 1 if another cell changed or a file stopped collecting."""

import argparse
import importlib
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar
from xml.etree import ElementTree

from short_run import Session, State, in_child
from suites import SUITES, Suite

T = TypeVar("T")
ACTIONS = ("skip", "xfail", "unskip")
# Seconds of CPU that a body gets, and gets again if it seems to have changed.
LIMIT, SECOND_LIMIT = 0.005, 1.0
MOST_OF_FUNCTION, MOST_OF_CLASS, MOST_TRIED = 8, 2, 24


@dataclass
class Cell:
    node_id: str
    round: int
    # Of the cell and of its neighbours.
    before: dict[str, State]


@dataclass
class Outcome:
    states: dict[str, State] = field(default_factory=dict)
    flags: dict[str, tuple[bool, bool]] = field(default_factory=dict)
    uncollected: list[str] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="packaging/dev exactness", description=__doc__)
    parser.add_argument("--crosshatch", required=True, help=argparse.SUPPRESS)
    parser.add_argument("suite", choices=list(SUITES))
    parser.add_argument("--repo", required=True, metavar="DIR", help="it is cloned, not changed")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rounds", type=int, default=10, help="each draws one cell of each file")
    parser.add_argument("--files", type=int, metavar="N", help="use only so many, at random")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="a folder for the patches")
    return parser.parse_args()


class Measurement:
    def __init__(self, options: argparse.Namespace, scratch: Path):
        self.options, self.scratch, self.checkout = options, scratch, scratch / "checkout"
        self.suite: Suite = SUITES[options.suite]
        every = self.suite.files
        files = sorted(random.Random(options.seed).sample(every, options.files or len(every)))
        self.groups = [tuple(files)] if self.suite.shares_process else [(one,) for one in files]
        self.counts: Counter[tuple[str, str]] = Counter()
        self.faults = 0

    def git(self, *arguments: str | Path) -> None:
        subprocess.run(["git", "-C", self.checkout, *arguments], check=True)

    def plan_of(self, number: int) -> tuple[str, str]:
        devices = self.suite.devices
        return ACTIONS[number % 3], devices[(number + self.options.seed) % len(devices)]

    def with_databases(self, work: Callable[[], T]) -> T:
        def loaded() -> T:
            for name in self.suite.databases:
                importlib.import_module(name)
            return work()

        done = in_child(loaded)
        if done is None:
            sys.exit("The suite's own library no longer loads.")
        return done

    def session(self, files: tuple[str, ...], wanted: list[str] | None, limit: float) -> Outcome:
        """Runs the wanted tests. With none, it draws cells."""

        def work() -> Outcome:
            session, cells = Session(limit, wanted), []

            def script() -> None:
                for node_id in wanted or ():
                    session.states[node_id] = session.run(node_id)
                for file in files if wanted is None else ():
                    cells.extend(self.draw(session, file))

            sys.path.insert(0, str((self.checkout / files[0]).parent))
            session.collect(self.checkout, [*self.suite.options, *files], script)
            return Outcome(session.states, session.flags, session.uncollected, cells)

        return in_child(work) or in_child(work) or Outcome(uncollected=list(files))

    def draw(self, session: Session, file: str) -> list[Cell]:
        chance = random.Random(f"{self.options.seed} {file}")
        tests = sorted(one for one in session.items if one.startswith(file + "::"))
        chance.shuffle(tests)
        cells: list[Cell] = []
        for number in range(self.options.rounds):
            action, device = self.plan_of(number)
            taken = {cell.node_id for cell in cells}
            unused = [t for t in tests if t not in taken and self.suite.device_of(t) == device]
            for test in unused[:MOST_TRIED]:
                outcome = session.run(test).outcome
                if outcome != "broken" and (outcome in ("skip", "xfail")) == (action == "unskip"):
                    function, owner = session.function_of(test), test.rpartition("::")[0]
                    near = [one for one in tests if session.function_of(one) == function]
                    # Those that differ in the least are the likeliest to be hit.
                    near.sort(key=lambda one: len(words_of(one) ^ words_of(test)))
                    far = [one for one in tests if one.startswith(owner) and one not in near]
                    chosen = [test, *near[: MOST_OF_FUNCTION + 1], *far[:MOST_OF_CLASS]]
                    cells.append(Cell(test, number, {one: session.run(one) for one in chosen}))
                    break
        return cells

    def patch(self, number: int, cells: list[Cell]) -> list[str]:
        """Applies the patch, and returns its warnings."""
        action, device = self.plan_of(number)
        report = self.scratch / str(number) / self.suite.column_folder(device) / "report.xml"
        write_report(report, cells, action == "unskip")
        store = self.scratch / f"{number}.db"
        command: list[str | Path] = [self.options.crosshatch, "--store", store]
        bundle = report.parents[1]
        subprocess.run([*command, "import", bundle, "--run=head"], capture_output=True, check=True)
        diff = (self.options.keep or self.scratch) / f"{self.options.suite}-{number}.patch"
        flags: list[str | Path] = ["--repo", self.checkout, "--filter", "test", "-o", diff]
        done = subprocess.run(
            [*command, "patch", action, "head", *flags], capture_output=True, text=True, check=True
        )
        self.git("apply", "--allow-empty", diff)
        return done.stderr.splitlines()

    def rerun(self, wanted: list[str], limit: float) -> dict[tuple[str, ...], Outcome]:
        def work() -> dict[tuple[str, ...], Outcome]:
            found = {}
            for group in self.groups:
                if own := [one for one in wanted if one.partition("::")[0] in group]:
                    files = tuple(sorted({one.partition("::")[0] for one in own}))
                    found[group] = self.session(files, own, limit)
            return found

        return self.with_databases(work) if wanted else {}

    def states(self, wanted: list[str]) -> dict[str, State]:
        outcomes = self.rerun(wanted, SECOND_LIMIT).values()
        return {test: state for outcome in outcomes for test, state in outcome.states.items()}

    def fault(self, action: str, kind: str, what: str) -> None:
        self.counts[action, kind] += 1
        self.faults += 1
        print(f"{action}: {kind}: {what}", flush=True)

    def judge(self, number: int, cells: list[Cell], drawn: dict[tuple[str, ...], Outcome]) -> None:
        action = self.plan_of(number)[0]
        warnings = self.patch(number, cells)
        before = {test: state for cell in cells for test, state in cell.before.items()}
        after: dict[str, State] = defaultdict(lambda: State("absent"))
        own = {cell.node_id for cell in cells}
        for group, outcome in self.rerun(list(before), LIMIT).items():
            after.update(outcome.states)
            for file in set(outcome.uncollected) - set(drawn[group].uncollected):
                self.fault(action, "files not collected", file)
            # unittest's flags show for every test of a file, without running it.
            for name, flags in drawn[group].flags.items() if len(group) == 1 else ():
                test = f"{group[0]}::{name}"
                if outcome.flags.get(name) != flags and test not in before:
                    before[test] = State("flagged otherwise")
        doubted = [t for t in before if t not in own and before[t].outcome != after[t].outcome][:60]
        # A body may be cut short before it reaches its new guard.
        unsure = [test for test in own if action != "unskip" and after[test].outcome == "runs"]
        patched = self.states(doubted + unsure)
        after.update({test: patched.get(test, State("absent")) for test in unsure})
        self.git("checkout", "-q", ".")
        self.git("clean", "-fdq")
        for test, state in self.states(doubted).items():
            if (now := patched.get(test, State("absent")).outcome) != state.outcome:
                self.fault(action, "others changed", f"{test}: {state.outcome} -> {now}")
        self.counts[action, "neighbours"] += len(before) - len(own)
        for cell in cells:
            said = " ".join(line for line in warnings if f"{cell.node_id} on " in line)
            self.count(action, cell.node_id, before[cell.node_id], after[cell.node_id], said)

    def count(self, action: str, test: str, before: State, after: State, said: str) -> None:
        self.counts[action, "cells"] += 1
        wanted = "skip" if "needs a skip instead" in said else action
        if "left out" in said:
            self.counts[action, "left out"] += 1
            print(f"{action}: {said}", flush=True)
        elif action == "unskip" and after.outcome in ("skip", "xfail"):
            same = (before.outcome, before.message) == (after.outcome, after.message)
            if same and "still be" not in said:
                self.fault(action, "missed", f"{test}: {after}")
            else:
                self.counts[action, "second cause"] += 1
        elif after.outcome == "absent" or (action != "unskip" and after.outcome != wanted):
            self.fault(action, "missed", f"{test}: {after}")
        else:
            self.counts[action, "exact"] += 1

    def run(self) -> None:
        clone = ["git", "clone", "-q", "--shared", "--no-checkout", self.options.repo]
        subprocess.run([*clone, self.checkout], check=True)
        folders = {f"/{Path(file).parent}/" for file in self.suite.files}
        self.git("sparse-checkout", "set", "--no-cone", "*.py", *folders)
        self.git("checkout", "-q")
        self.suite.load(self.checkout, self.scratch)
        drawn = self.with_databases(lambda: {g: self.session(g, None, LIMIT) for g in self.groups})
        cells = [cell for outcome in drawn.values() for cell in outcome.cells]
        files = {cell.node_id.partition("::")[0] for cell in cells}
        print(f"Seed {self.options.seed}: {len(cells)} cells of {len(files)} files", flush=True)
        if not cells:
            uncollected = [file for outcome in drawn.values() for file in outcome.uncollected]
            sys.exit(f"Nothing was drawn. Files that could not be collected: {uncollected}")
        for number in sorted({cell.round for cell in cells}):
            self.judge(number, [cell for cell in cells if cell.round == number], drawn)
            print(f"After round {number + 1}:", self.summary(), sep="\n", flush=True)

    def summary(self) -> str:
        lines = defaultdict(list)
        for (action, kind), count in sorted(self.counts.items()):
            lines[action].append(f"{count} {kind}")
        return "\n".join(f"  {action}: {', '.join(parts)}" for action, parts in lines.items())


def words_of(node_id: str) -> set[str]:
    return set(node_id.rpartition("::")[2].translate(str.maketrans("[]-", "___")).split("_"))


def write_report(path: Path, cells: list[Cell], as_they_were: bool) -> None:
    """As pytest does. A cell that is to be silenced is reported as failing."""
    suite = ElementTree.Element("testsuite", name="pytest")
    for cell in cells:
        owner, bracket, values = cell.node_id.partition("[")
        file, *classes, name = owner.split("::")
        module = file.removesuffix(".py").replace("/", ".")
        case = ElementTree.SubElement(suite, "testcase", file=file, name=name + bracket + values)
        case.set("classname", ".".join([module, *classes]))
        state = cell.before[cell.node_id]
        if as_they_were:
            kind = f"pytest.{state.outcome}"
            result = ElementTree.SubElement(case, "skipped", type=kind, message=state.message)
            result.text = f"{state.place}: {state.message}" if state.place else None
        else:
            ElementTree.SubElement(case, "failure", message="RuntimeError: no kernel for 'this'")
    path.parent.mkdir(parents=True)
    ElementTree.ElementTree(suite).write(path, encoding="utf-8")


def main() -> int:
    options = parse_options()
    options.crosshatch = os.path.abspath(options.crosshatch)
    if options.keep:
        options.keep = options.keep.resolve()
        options.keep.mkdir(parents=True, exist_ok=True)
    sys.dont_write_bytecode = True
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(
            OMP_NUM_THREADS="1", PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", XDG_CACHE_HOME=scratch
        )
        measurement = Measurement(options, Path(scratch).resolve())
        measurement.run()
    return int(measurement.faults > 0)


if __name__ == "__main__":
    sys.exit(main())
