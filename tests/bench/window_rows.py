"""The item model and the window, which small programs drive with no display."""

import json

from bench import Bench, Json
from figures import Figure, memory, speedup
from timing import Command, Timing, expect


def repeat_probe(bench: Bench, command: Command) -> tuple[Timing, list[Json]]:
    process = Timing()
    return process, [json.loads(bench.run(command, process)) for _ in range(bench.repeats)]


def timing_of(reports: list[Json], key: str) -> Timing:
    return Timing([report[key] for report in reports])


def filter_and_sort(bench: Bench) -> list[Figure]:
    runs = bench.generated(4)
    store = bench.store_of("rows", runs.folder, ("head",))
    _, reports = repeat_probe(bench, bench.probe("model_probe", store, "head", "conv2d"))
    for report in reports:
        expect(report["rows"], runs.truth["rows"]["head"], "rows")
        expect(0 < report["filter_rows"] < report["rows"], True, "the filter keeps some rows")
        expect(report["filter_agrees"], True, "both filters keep the same rows")
        expect(report["sort_agrees"], True, "both sorts give the same order")
    rows, figures = f"{reports[0]['rows']:,} rows", []
    for work, target in (("filter", 10), ("sort", 5)):
        ours, proxy = timing_of(reports, work), timing_of(reports, f"proxy_{work}")
        figures.append(speedup(f"{work} of {rows}", ours, "QSortFilterProxyModel", proxy, target))
        stall = timing_of(reports, f"{work}_stall")
        figures.append(Figure(f"{work}: longest stall of the GUI thread", str(stall)))
    return figures


def window(bench: Bench) -> list[Figure]:
    runs, store = bench.generated(), bench.scratch / "window.db"
    # The window remembers the pair that this opens.
    importing = Timing()
    bundles = [runs.folder / "base", runs.folder / "head"]
    first = json.loads(bench.run(bench.probe("window_probe", store, *bundles), importing))
    process, reports = repeat_probe(bench, bench.probe("window_probe", store))
    planted = sum(changes["regressions"] for changes in runs.truth["changes"].values())
    for report in (first, *reports):
        expect(report["regressions"], planted, "regressions in the window")

    in_use = [report["stalls"] for report in reports]
    worst = max(in_use[0], key=lambda action: timing_of(in_use, action).median)
    stall = "window: longest stall"
    return [
        memory("window with both runs", process, 400e6),
        memory("window that imports both runs", importing, 400e6),
        Figure("window: first paint", str(timing_of(reports, "first_paint"))),
        Figure("window: first paint of results", str(timing_of(reports, "results_paint"))),
        Figure(f"{stall} while opening", str(timing_of(reports, "opening_stall"))),
        Figure(f"{stall} while importing, once", str(timing_of([first], "opening_stall"))),
        Figure(f"{stall} in use ({worst})", str(timing_of(in_use, worst))),
    ]
