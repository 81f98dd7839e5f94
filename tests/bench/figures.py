"""The lines of the benchmark's table."""

from dataclasses import astuple, dataclass

from timing import Timing


@dataclass
class Figure:
    work: str
    measured: str
    against: str = ""
    result: str = ""
    target: str = ""
    verdict: str = ""


def megabytes(size: float) -> str:
    return f"{size / 1e6:.1f} MB"


def verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"


def speedup(work: str, ours: Timing, name: str, theirs: Timing, target: float | None) -> Figure:
    ratio = theirs.median / ours.median
    figure = Figure(work, str(ours), f"{name}, {theirs}", f"{ratio:.2f}× as fast")
    if target:
        figure.target, figure.verdict = f"at least {target:g}×", verdict(ratio >= target)
    return figure


def slowdown(work: str, ours: Timing, name: str, other: Timing, limit: float) -> Figure:
    ratio = ours.median / other.median
    result, target = f"{ratio:.2f}× the time", f"at most {limit:g}×"
    return Figure(work, str(ours), f"{name}, {other}", result, target, verdict(ratio <= limit))


def memory(work: str, timing: Timing, limit: float) -> Figure:
    peak, target = timing.peak_bytes, f"under {limit / 1e6:g} MB"
    return Figure(f"{work}: memory", megabytes(peak), "", "", target, verdict(peak < limit))


def as_markdown(figures: list[Figure]) -> str:
    rows = [("Work", "Measured", "Against", "Result", "Target", ""), *map(astuple, figures)]
    widths = [max(3, *map(len, column)) for column in zip(*rows)]
    rows.insert(1, tuple("-" * width for width in widths))
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)
