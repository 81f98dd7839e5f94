"""A patch for the red cells of a backend's first run."""

from pathlib import Path

from bench import Bench
from figures import Figure, megabytes, slowdown, verdict
from timing import Timing, expect

TESTS_IN_FILE = 1000
HEADER = """from torch.testing._internal.common_device_type import instantiate_device_type_tests
from torch.testing._internal.common_utils import TestCase


class TestA(TestCase):
"""
FOOTER = "\n\ninstantiate_device_type_tests(TestA, globals(), allow_xpu=True)\n"


def write_suite(folder: Path, files: int) -> None:
    """Each test passes on cpu and fails on xpu."""
    names = [f"test_case{number:04}" for number in range(TESTS_IN_FILE)]
    source = "\n".join(f"    def {name}(self, device):\n        pass\n" for name in names)
    for part in ("sources", "head/cpu", "head/xpu"):
        (folder / part).mkdir(parents=True)
    for number in range(files):
        file = f"test_a{number}.py"
        (folder / "sources" / file).write_text(HEADER + source + FOOTER)
        for device, result in (("cpu", ""), ("xpu", '<failure message="no kernel"/>')):
            start = f'<testcase file="{file}" classname="TestA{device.upper()}"'
            cases = "".join(f'{start} name="{name}_{device}">{result}</testcase>' for name in names)
            report = folder / "head" / device / f"{number}.xml"
            report.write_text(f'<testsuite name="pytest">{cases}</testsuite>')


def time_patch(bench: Bench, files: int) -> Timing:
    folder, timing = bench.scratch / str(files), Timing()
    write_suite(folder, files)
    bench.run(["git", "init", "--quiet", folder / "sources"])
    store = bench.store_of(str(files), folder, ("head",))
    command = bench.crosshatch(store, "patch", "skip", "head", "--repo", folder / "sources")
    expect(bench.run(command, timing).count("\n+    @"), files * TESTS_IN_FILE, "decorators")
    return timing


def red_cells(bench: Bench) -> list[Figure]:
    small, large = time_patch(bench, 20), time_patch(bench, 200)
    work = "patch of 200,000 red cells, once"
    measured = f"{large}, {megabytes(large.peak_bytes)}"
    return [
        Figure(work, measured, target="under a minute", verdict=verdict(large.median < 60)),
        slowdown(work, large, "that of 20,000", small, 14),
    ]
