"""Importing, storing and comparing results."""

import csv
import json
import shutil
import sys
from collections import Counter, defaultdict
from pathlib import Path

from bench import HERE, Bench, json_lines, remove_store
from figures import Figure, megabytes, memory, slowdown, speedup, verdict
from timing import Work, expect

#: The generator's names. A file whose only test vanished leaves no report.
PLANTED_CHANGES = {
    "regression": "regressions",
    "fixed": "fixes",
    "muted": "newly_skipped",
    "vanished": "vanished",
    "not-reported": "vanished",
    "added": "added",
}


def etree(*folders: Path) -> Work:
    return Work([sys.executable, HERE / "etree_baseline.py", *folders])


def import_folder(bench: Bench) -> list[Figure]:
    runs, store = bench.generated(), bench.scratch / "import.db"
    head, counts = runs.folder / "head", runs.truth["counts"]["head"]
    ours, script, parser = bench.race(
        bench.first_import(store, head), etree(head), Work(bench.probe("bare_parse", head))
    )
    bench.check_counts(store, "head", counts)
    expect(json.loads(script.output)["counts"]["base"], counts, "the script's counts")
    expect(int(parser.output), sum(sum(c.values()) for c in counts.values()), "parsed testcases")
    return [
        speedup("import", ours, "ElementTree script", script, 8),
        speedup("import", ours, "bare pugixml parse", parser, None),
        memory("import", ours, 150e6),
    ]


def import_zips(bench: Bench) -> list[Figure]:
    runs, store = bench.generated(), bench.scratch / "zips.db"
    head, zips = runs.folder / "head", bench.scratch / "zips"
    for device in head.iterdir():
        shutil.make_archive(str(zips / device.name), "zip", device)
    ours, script = bench.race(bench.first_import(store, zips), etree(head))
    bench.check_counts(store, "head", runs.truth["counts"]["head"])
    return [
        speedup("import of a zip a device", ours, "the script on unpacked files", script, None),
        memory("import of a zip a device", ours, 150e6),
    ]


def copy_reports(run: Path, target: Path, copies: int) -> None:
    """Each copy has tests of its own. Logs are left out, since the script reads none."""
    for report in run.glob("*/*.xml"):
        text, folder = report.read_bytes(), target / report.parent.name
        folder.mkdir(parents=True, exist_ok=True)
        for copy in range(copies):
            renamed = text.replace(b' classname="test.', b' classname="test.copy%d.' % copy)
            renamed = renamed.replace(b' file="test/', b' file="test/copy%d/' % copy)
            (folder / f"{copy}-{report.name}").write_bytes(renamed if copy else text)


def import_real(bench: Bench) -> list[Figure]:
    recorded: dict[str, int] = Counter()
    with bench.outside("shared", "suite/expected/outcomes.tsv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE):
            recorded[row["device"]] += row["tag"] == "head"
    size, figures = sum(recorded.values()), []

    # One such run is so small that starting the program is much of its import.
    for copies in sorted({1, max(1, 4 * bench.options.tests // size)}):
        reports, store = bench.scratch / f"real-{copies}", bench.scratch / "real.db"
        copy_reports(bench.outside("shared", "suite/results/head"), reports, copies)
        ours, script = bench.race(bench.first_import(store, reports), etree(reports))
        lines = json_lines(bench.run(bench.crosshatch(store, "runs", "--format", "jsonl")))
        expected = {device: count * copies for device, count in recorded.items()}
        expect({line["device"]: sum(line["counts"].values()) for line in lines}, expected, "cells")
        work = f"import of {size:,} real results" + (f", {copies} times" if copies > 1 else "")
        figures.append(speedup(work, ours, "ElementTree script", script, None))
    return figures


def import_tenfold(bench: Bench) -> list[Figure]:
    small, large, store = bench.generated(), bench.generated(10), bench.scratch / "tenfold.db"
    once, tenfold = bench.race(
        *(bench.first_import(store, runs.folder / "head") for runs in (small, large))
    )
    bench.check_counts(store, "head", large.truth["counts"]["head"])
    work = "import of ten times as many"
    return [slowdown(work, tenfold, "the first row's", once, 12), memory(work, tenfold, 1e9)]


def import_hundredth(bench: Bench) -> list[Figure]:
    runs = bench.generated()
    history, store = bench.scratch / "history.db", bench.scratch / "hundred.db"
    for number in range(99):
        bundle = runs.folder / ("head" if number % 2 else "base")
        bench.run(bench.crosshatch(history, "import", bundle, "--run", f"run-{number}"))

    def restore_history() -> None:
        remove_store(store)
        # A backup is on the disk when it returns, so the import does not pay for writing the copy.
        bench.run(bench.crosshatch(history, "store", "backup", store))

    first = bench.first_import(store, runs.folder / "head")
    once, hundredth = bench.race(first, Work(first.command, restore_history))
    bench.check_counts(store, "head", runs.truth["counts"]["head"])
    return [slowdown("import of the 100th run", hundredth, "the first", once, 1.2)]


def diff(bench: Bench) -> list[Figure]:
    runs = bench.generated()
    store = bench.store_of("pair", runs.folder)
    ours, script = bench.race(
        Work(bench.crosshatch(store, "diff", "base", "head", "--format", "jsonl")),
        etree(runs.folder / "base", runs.folder / "head"),
    )
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for cell in json_lines(ours.output):
        found[cell["device"]][PLANTED_CHANGES.get(cell["change"], cell["change"])] += 1
    for device, planted in runs.truth["changes"].items():
        still_failing = runs.truth["counts"]["head"][device]["fail"] - planted["regressions"]
        expected = Counter(planted | {"still-failing": still_failing})
        expect(found[device], expected, f"changes on {device}")
    expect(json.loads(script.output)["changes"], runs.truth["changes"], "the script's changes")
    return [speedup("diff as JSON Lines", ours, "ElementTree script", script, 50)]


def size(bench: Bench) -> list[Figure]:
    runs = bench.generated()
    store = bench.store_of("pair", runs.folder)
    bench.run(bench.crosshatch(store, "store", "check"))
    for run, counts in runs.truth["counts"].items():
        bench.check_counts(store, run, counts)
    stored = sum(file.stat().st_size for file in store.parent.glob(f"{store.name}*"))
    xml = sum(file.stat().st_size for file in runs.folder.rglob("*.xml"))
    return [
        Figure(
            "store with both runs",
            megabytes(stored),
            f"their XML, {megabytes(xml)}",
            f"{xml / stored:.1f}× smaller",
            "at least 30×",
            verdict(xml / stored >= 30),
        )
    ]
