"""What every row of the benchmark works with."""

import argparse
import json
import shutil
import sys
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from timing import Command, Stopwatch, Work, expect

HERE = Path(__file__).resolve().parent
Json = dict[str, Any]


class LeftOut(Exception):
    """The row needs something that is not there."""


@dataclass
class Runs:
    folder: Path
    truth: Json


def json_lines(text: str) -> list[Json]:
    return [json.loads(line) for line in text.splitlines()]


def remove_store(store: Path) -> None:
    for suffix in ("", "-wal", "-shm"):
        Path(f"{store}{suffix}").unlink(missing_ok=True)


class Bench(Stopwatch):
    def __init__(self, options: argparse.Namespace, scratch: Path):
        super().__init__(scratch, options.repeats)
        self.options = options

    def crosshatch(self, store: Path, *arguments: str | Path) -> Command:
        return [self.options.build / "crosshatch", "--store", store, *arguments]

    def probe(self, name: str, *arguments: str | Path) -> Command:
        return [self.options.build / "tests" / "bench" / name, *arguments]

    def outside(self, option: str, part: str = "") -> Path:
        """A path that an option names, or one below it."""
        folder: Path | None = getattr(self.options, option.replace("-", "_"))
        if not folder or not (folder / part).exists():
            raise LeftOut(f"needs --{option}" + (f" with {part} in it" if part else ""))
        return folder / part

    def generated(self, scale: int = 1) -> Runs:
        """Base and head at scale 1, else a larger head alone. They are kept for the next time."""
        generator = HERE / "generate_runs.py"
        tests, seed = self.options.tests * scale, self.options.seed
        runs = ["base", "head"] if scale == 1 else ["head"]
        version = zlib.crc32(generator.read_bytes())
        folder = self.options.data / f"{'-'.join(runs)}-{tests}-{seed}-{version:08x}"
        # The truth is written last.
        if not (folder / "truth.json").exists():
            shutil.rmtree(folder, ignore_errors=True)
            flags = [f"--tests={tests}", f"--seed={seed}", "--runs", *runs]
            self.run([sys.executable, generator, folder, *flags])
        return Runs(folder, json.loads((folder / "truth.json").read_text()))

    def first_import(self, store: Path, bundle: Path) -> Work:
        command = self.crosshatch(store, "import", bundle, "--run", "head")
        return Work(command, lambda: remove_store(store))

    def store_of(self, name: str, folder: Path, runs: tuple[str, ...] = ("base", "head")) -> Path:
        store = self.scratch / f"{name}.db"
        remove_store(store)
        for run in runs:
            self.run(self.crosshatch(store, "import", folder / run, "--run", run))
        return store

    def check_counts(self, store: Path, run: str, expected: dict[str, dict[str, int]]) -> None:
        def present(counts: dict[str, int]) -> dict[str, int]:
            return {outcome: count for outcome, count in counts.items() if count}

        lines = json_lines(self.run(self.crosshatch(store, "runs", "--format", "jsonl")))
        stored = {line["device"]: present(line["counts"]) for line in lines if line["run"] == run}
        expect(stored, {d: present(counts) for d, counts in expected.items()}, f"counts of {run}")
