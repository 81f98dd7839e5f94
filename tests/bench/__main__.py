"""Measures Crosshatch against baselines, and checks the answers. See docs/performance.md."""

import argparse
import os
import re
import sys
import tempfile
from pathlib import Path

import patch_rows
import real_tree_rows
import recorder_rows
import result_rows
import source_rows
import window_rows
from bench import HERE, Bench, LeftOut
from figures import Figure, as_markdown
from timing import RowFailed

ROOT = HERE.parent.parent
FULL_SCALE = 250_000
ROWS = {
    "import": result_rows.import_folder,
    "zips": result_rows.import_zips,
    "real": result_rows.import_real,
    "tenfold": result_rows.import_tenfold,
    "hundredth": result_rows.import_hundredth,
    "diff": result_rows.diff,
    "size": result_rows.size,
    "model": window_rows.filter_and_sort,
    "window": window_rows.window,
    "skips": source_rows.skips,
    "origin": source_rows.origin,
    "why": real_tree_rows.why,
    "click": real_tree_rows.click,
    "sources": real_tree_rows.sources,
    "origins": real_tree_rows.origins,
    "red": patch_rows.red_cells,
    "recorder": recorder_rows.recorder,
}


def absolute(text: str) -> Path:
    return Path(text).resolve()


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="packaging/dev bench", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"of: {', '.join(ROWS)}")
    parser.add_argument("--tests", type=int, default=FULL_SCALE, help="on each of four devices")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    for name, default, description in (
        ("build", ROOT / "build/release", "the build to measure"),
        ("data", ROOT / "build/bench", "where generated runs are kept"),
        ("shared", ROOT.parent / "shared", "holds real/, suite/ and tools/list-skip-sites"),
        ("earlier", None, "a build of the first release, commit c45bf47"),
        ("xpu-ops", None, "a checkout of intel/torch-xpu-ops"),
        ("ascend", None, "a whole clone of Ascend/pytorch"),
        ("scipy", None, "a whole clone of scipy/scipy"),
        ("pytorch", None, "a checkout of PyTorch 2.8.0, with the tags v2.7.1 and v2.8.0"),
        ("torch-env", None, "a Python environment with that PyTorch and pytest"),
    ):
        parser.add_argument(
            f"--{name}", type=absolute, default=default, metavar="DIR", help=description
        )
    options = parser.parse_args()
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"no row {', '.join(unknown)}; there are: {', '.join(ROWS)}")
    if options.tests < 1000 or options.repeats < 1:
        parser.error("it takes at least 1000 tests and one repeat")
    return options


def describe_setting(options: argparse.Namespace) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    text = (
        f"{4 * options.tests:,} results a run, seed {options.seed};"
        f" medians of {options.repeats}, ± half their range.\n"
        f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else 'a processor'},"
        f" load {os.getloadavg()[0]:.1f} at the start; Python {sys.version.split()[0]}."
    )
    if options.tests != FULL_SCALE:
        text += f"\nThe targets are for --tests {FULL_SCALE}, and say little at this scale."
    return text


def main() -> int:
    options = parse_options()
    setting = describe_setting(options)
    figures: list[Figure] = []
    notes, failed = [], False
    options.data.mkdir(parents=True, exist_ok=True)
    for name in options.rows or ROWS:
        print(f"{name}...", file=sys.stderr, flush=True)
        with tempfile.TemporaryDirectory(dir=options.data) as scratch:
            try:
                figures += ROWS[name](Bench(options, Path(scratch)))
            except LeftOut as reason:
                notes.append(f"Left out: {name} {reason}.")
            except RowFailed as fault:
                notes.append(f"FAILED: {name}: {fault}")
                failed = True
    print(setting, as_markdown(figures), *notes, sep="\n\n")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
