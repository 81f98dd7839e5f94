"""What the recorder adds to the time of a real test file of PyTorch."""

import xml.etree.ElementTree as ET
from pathlib import Path

from bench import Bench
from figures import Figure, slowdown
from timing import Command, Work, expect

# One whose tests take a few milliseconds each, and one that is mostly collection.
FILES: dict[str, list[str]] = {
    "test_view_ops.py": [],
    "test_ops_gradients.py": ["-k", "test_inplace_grad_ and (signal or special)"],
}


def outcomes_in(report: Path) -> list[tuple[str | None, list[str]]]:
    cases = ET.parse(report).iter("testcase")
    return sorted((case.get("name", ""), [child.tag for child in case]) for case in cases)


def recorder(bench: Bench) -> list[Figure]:
    tests, python = bench.outside("pytorch", "test"), bench.outside("torch-env", "bin/python")
    path = f"{bench.scratch / 'plugin'}:{bench.outside('shared', 'real/pytorch/support')}"
    bench.run(
        bench.crosshatch(bench.scratch / "store.db", "recorder", "-o", bench.scratch / "plugin")
    )
    settings = [
        f"PYTHONPATH={path}",
        f"PYTHONPYCACHEPREFIX={bench.scratch / 'compiled'}",
        f"CONDA_PREFIX={python.parents[1]}",
        "PYTHONHASHSEED=0",
        "OMP_NUM_THREADS=1",
    ]
    figures = []
    for file, selection in FILES.items():
        recorded, plain = bench.scratch / "recorded.xml", bench.scratch / "plain.xml"
        pytest: Command = [python, "-m", "pytest", "-q", "-pno:cacheprovider", file, *selection]
        start: Command = ["env", "-C", tests, *settings, *pytest]
        with_it, without = bench.race(
            Work([*start, "-ppytest_crosshatch", f"--junitxml={recorded}"]),
            Work([*start, f"--junitxml={plain}"]),
        )
        expect(outcomes_in(recorded), outcomes_in(plain), f"outcomes of {file}")
        expect("crosshatch.cases" in recorded.read_text(), True, "recorded facts")
        figures.append(slowdown(f"{file} under the recorder", with_it, "without", without, 1.1))
    return figures
