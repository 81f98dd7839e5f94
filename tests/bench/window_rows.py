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
    runs = bench.generated()
    store = bench.store_of("pair", runs.folder)
    process, reports = repeat_probe(bench, bench.probe("window_probe", store, "base", "head"))
    planted = sum(changes["regressions"] for changes in runs.truth["changes"].values())
    for report in reports:
        expect(report["regressions"], planted, "regressions in the window")
    return [
        memory("window with both runs", process, 400e6),
        Figure("window: first paint", str(timing_of(reports, "first_paint"))),
        Figure("window: first paint of results", str(timing_of(reports, "results_paint"))),
        Figure("window: longest stall of the event loop", str(timing_of(reports, "stall"))),
    ]
