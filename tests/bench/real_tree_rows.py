"""Reading the real trees of PyTorch and SciPy."""

import csv
import json
import shutil
import sys
from pathlib import Path

from bench import Bench, json_lines
from figures import Figure, memory, slowdown, speedup, verdict
from timing import Command, Timing, Work, expect

PYTORCH_TAGS = ("v2.7.1", "v2.8.0")
SCIPY_TAG = "v1.18.1"
CLICKS = 20
PARSE_TREE = """
import ast, pathlib, sys, warnings
warnings.simplefilter("ignore")
for path in pathlib.Path(sys.argv[1]).rglob("*.py"):
    try:
        ast.parse(path.read_bytes())
    except (SyntaxError, ValueError):
        pass
"""


def cold(bench: Bench, command: Command) -> Work:
    return Work(command, lambda: shutil.rmtree(bench.cache, ignore_errors=True))


def pytorch_store(bench: Bench, program: Path | None = None) -> Command:
    """The start of a command on a store of the real runs, for that program or else ours."""
    store = bench.scratch / ("earlier.db" if program else "real.db")
    start: Command = [program, "--store", store] if program else bench.crosshatch(store)
    results = bench.outside("shared", "real/pytorch/results")
    for tag in PYTORCH_TAGS:
        bench.run([*start, "import", results / tag, "--run", tag, "--commit", tag])
    return start


def parse_tree(bench: Bench) -> Work:
    return Work([sys.executable, "-c", PARSE_TREE, bench.outside("pytorch")])


def check_causes(bench: Bench, timing: Timing) -> None:
    """The file of each certain cause is one that was recorded."""
    certain = {
        (cell["device"], cell["file"], cell["class"], cell["name"]): cause["file"]
        for cell in json_lines(timing.output)
        for cause in cell["causes"][:1]
        if cause["confidence"] == "certain"
    }
    checked = 0
    with bench.outside("shared", "real/pytorch/expected.tsv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE):
            cell = (row["device"], row["file"], row["class"], row["name"])
            if row["run"] == PYTORCH_TAGS[1] and row["sites"] != "-" and cell in certain:
                files = [site.partition(":")[0] for site in row["sites"].split()]
                expect(certain[cell] in files, True, f"cause of {cell}")
                checked += 1
    expect(checked > 0, True, "causes with a known answer")


def why(bench: Bench) -> list[Figure]:
    arguments: Command = ["why", PYTORCH_TAGS[1], "--repo", bench.outside("pytorch")]
    command = [*pytorch_store(bench), *arguments, "--format", "jsonl"]
    first, cached, parse = bench.race(cold(bench, command), Work(command), parse_tree(bench))
    expect(cached.output, first.output, "the cached answer")
    check_causes(bench, first)
    # A test of an operator needs the most: the operators' own entries are read too.
    cell = next(one for one in json_lines(first.output) if one["file"] == "test_ops.py")
    (one,) = bench.race(
        cold(bench, [*command, "--device", cell["device"], "--filter", cell["name"]])
    )
    expect(cell in json_lines(one.output), True, "the cause of one cell")
    return [
        slowdown("why on PyTorch, cold", first, "ast.parse of the tree", parse, 0.3),
        memory("why on PyTorch", first, 300e6),
        speedup("why on PyTorch, cached", cached, "ast.parse of the tree", parse, None),
        slowdown("why for one cell, cold", one, "ast.parse of the tree", parse, 0.05),
    ]


def click(bench: Bench) -> list[Figure]:
    store, repository = pytorch_store(bench)[-1], bench.outside("pytorch")
    reports = []
    for seed in range(bench.options.seed, bench.options.seed + CLICKS):
        shutil.rmtree(bench.cache, ignore_errors=True)
        reports += [json.loads(bench.run(bench.probe("click_probe", store, repository, str(seed))))]
        expect(".py:" in reports[-1]["cause"], True, f"the cause of {reports[-1]['test']}")
    (parse,) = bench.race(parse_tree(bench))
    first, again = (Timing([report[key] for report in reports]) for key in ("cold", "warm"))
    slowest, work = max(first.seconds), "the cause of a clicked cell"
    return [
        speedup(f"{work}, cold", first, "ast.parse of the tree", parse, None),
        Figure(
            f"{work}, slowest of {CLICKS}",
            f"{slowest * 1000:.0f} ms",
            target="under 0.5 s",
            verdict=verdict(slowest < 0.5),
        ),
        Figure(f"{work}, warm", str(again)),
    ]


def sources(bench: Bench) -> list[Figure]:
    repository = bench.outside("pytorch")
    ours, earlier = pytorch_store(bench), pytorch_store(
        bench, bench.outside("earlier", "crosshatch")
    )
    commands: dict[str, Command] = {
        "lint": ["lint", PYTORCH_TAGS[1]],
        "review": ["review", *PYTORCH_TAGS],
        "patch": ["patch", "skip", PYTORCH_TAGS[1]],
    }
    figures = []
    for name, arguments in commands.items():
        timing, before = bench.race(
            *(cold(bench, [*start, *arguments, "--repo", repository]) for start in (ours, earlier))
        )
        expect(".py" in timing.output, True, f"{name} names a file")
        work = f"{name} on PyTorch, cold"
        figures += [slowdown(work, timing, "the earlier build", before, 0.5)]
        figures += [memory(work, timing, 400e6)]
    return figures


def origins(bench: Bench) -> list[Figure]:
    repository, store = bench.outside("scipy"), bench.scratch / "store.db"
    arguments: Command = ["skips", "--repo", repository, "--rev", SCIPY_TAG, "--format", "jsonl"]
    sites = json_lines(bench.run(bench.crosshatch(store, *arguments, "--no-history")))
    files = bench.scratch / "files"
    files.write_text("\0".join(sorted({site["file"] for site in sites})), encoding="utf-8")
    each: Command = ["xargs", "--null", f"--arg-file={files}", "--max-args=1", "--max-procs=2"]
    ours, blame = bench.race(
        cold(bench, bench.crosshatch(store, *arguments)),
        Work([*each, "git", "-C", repository, "blame", SCIPY_TAG, "--"]),
    )
    found = json_lines(ours.output)
    traced = [site for site in found if site["commit"] or site["at_or_before"]]
    expect(len(traced), len(sites), "sites with a commit or a bound")
    return [slowdown("skips with origins on SciPy, cold", ours, "git blame", blame, 0.7)]
