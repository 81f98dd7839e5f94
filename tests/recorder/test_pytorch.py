"""Against a real PyTorch, which `TORCH_PYTHON` names."""

import json
import os
import subprocess

import pytest

HEAD = """
    import unittest, torch
    from torch.testing._internal.common_device_type import *
    from torch.testing._internal.common_utils import (
        TestCase, decorateIf, instantiate_parametrized_tests, parametrize, skipIfTorchDynamo,
        subtest)
"""


@pytest.fixture
def suite(suite):
    suite.python = os.environ.get("TORCH_PYTHON", suite.python)
    finds_torch = "import importlib.util, sys; sys.exit(not importlib.util.find_spec('torch'))"
    if subprocess.run([suite.python, "-c", finds_torch]).returncode:
        pytest.skip("TORCH_PYTHON names no Python that has PyTorch")
    for folder in (".", "test"):
        suite.write(f"{folder}/expecttest.py", "from unittest import TestCase")
    return suite


def test_entries_are_named_and_not_the_code_that_applies_them(suite):
    suite.write("test_a.py", HEAD + """
    from torch.testing._internal.common_device_type import skip, skipOps, xfail
    from torch.testing._internal.opinfo.core import DecorateInfo, OpInfo

    def op(name, **more):
        return OpInfo(name, dtypes=[torch.float32], sample_inputs_func=lambda *_: (), **more)

    db = [
        op("add", skips=(
            DecorateInfo(unittest.expectedFailure, "TestOther"),
            DecorateInfo(unittest.expectedFailure, "TestOps"),  # skips test_op_add_cpu_float32
        )),
        op("sub", decorators=[
            onlyCUDA,  # skips test_op_sub_cpu_float32
        ]),
        op("mul"), op("div"), op("neg"),
    ]
    fails = {xfail("mul")}  # skips test_op_mul_cpu_float32

    class TestOps(TestCase):
        @ops(db)
        @skipOps(fails | {
            skip("div"),  # skips test_op_div_cpu_float32
            ("neg", "", None, None, True),  # skips test_op_neg_cpu_float32
        })
        def test_op(self, device, dtype, op): self.fail()

        @skipCUDAIf(True, "same")
        @skipCPUIf(True, "same")  # skips test_device_cpu
        def test_device(self, device): pass

        @expectedFailureCPU  # skips test_swallowed_cpu
        def test_swallowed(self, device): self.fail()

        @expectedFailureCPU  # skips test_stale_cpu
        def test_stale(self, device): pass

    instantiate_device_type_tests(TestOps, globals(), only_for="cpu")

    @instantiate_parametrized_tests
    class TestCases(TestCase):
        @decorateIf(unittest.expectedFailure, lambda case: case["n"] == 1)  # skips test_case_n_1
        @parametrize("n", [
            1,
            subtest(2, decorators=[unittest.expectedFailure]),  # skips test_case_n_2
        ])
        def test_case(self, n): self.fail()

    class TestLists(TestCase):
        def test_slow(self): pass
        def test_disabled(self): pass
    """)
    lists = {"slow": 100, "disabled": ["issue", []]}
    for kind, value in lists.items():
        entries = {"test_other (__main__.TestA)": value, f"test_{kind} (__main__.TestLists)": value}
        lines = ",\n".join(json.dumps({key: value})[1:-1] for key, value in entries.items())
        suite.write(f"{kind}.json", "{\n" + lines + "\n}")
        suite.expected[f"test_{kind}"] = f"{kind}.json:3"

    report = suite.check(
        SLOW_TESTS_FILE="slow.json", DISABLED_TESTS_FILE="disabled.json",
        PYTORCH_PRINT_REPRO_ON_FAILURE="0")

    case = report.cases["test_op_add_cpu_float32"]
    assert (case["device"], case["params"]) == (
        "cpu", {"op": "add", "dtype": "float32", "device": "cpu"})
    assert report.outcomes()["test_swallowed_cpu"] == "xfail"
    assert report.outcomes()["test_stale_cpu"] == "xpass"
    assert report.run["accelerator"]


def test_markers_and_decorators_are_named_under_dynamo(suite):
    suite.write("test/test_a.py", HEAD + """
    class TestA(TestCase):
        def test_skipped(self): pass
        def test_fails(self): self.fail()
        def test_stale(self): pass

        @skipIfTorchDynamo()  # skips test_wrapped
        def test_wrapped(self): pass

        def test_calls(self):
            torch.ones(1).sin()
            self.skipTest("inside")  # skips test_calls
    """)
    for mode in ("dynamo", "inductor", "compiled_autograd"):
        for kind in ("skips", "expected_failures"):
            (suite.folder / "test" / f"{mode}_{kind}").mkdir()
    for folder, names in {"skips": ["skipped"], "expected_failures": ["fails", "stale"]}.items():
        for name in names:
            marker = f"test/dynamo_{folder}/TestA.test_{name}"
            suite.write(marker, "")
            suite.expected[f"test_{name}"] = f"{marker}:1"
    suite.git("init", "-q")
    # PyTorch looks for the markers beside the program.
    suite.write("test/main.py", "import pytest; pytest.main()")
    suite.start = ["test/main.py"]

    report = suite.check("test", PYTORCH_TEST_WITH_DYNAMO="1", PYTORCH_PRINT_REPRO_ON_FAILURE="0")

    assert report.outcomes()["test_stale"] == "xpass"


def test_a_failure_that_a_helper_returns_is_named_where_the_helper_is_called(suite):
    suite.write("test_torchinductor.py", """
    import unittest

    class TestFailure:
        def __init__(self, is_skip):
            self.is_skip = is_skip

    def copy_tests(template, target, failures, xfail_prop=None):
        for name, tf in failures.items():
            setattr(target, name, unittest.skip("Skipped!")(getattr(template, name)))
    """)
    suite.write("test_a.py", HEAD + """
    import test_torchinductor as copier

    def broken():
        TestFailure = copier.TestFailure
        return TestFailure(is_skip=True)

    class Template:
        def test_copy(self): pass

    class TestA(TestCase): pass

    failures = {"test_copy": broken()}  # skips test_copy
    copier.copy_tests(Template, TestA, failures)
    """)

    suite.check("test_a.py")


def test_the_line_that_passes_on_a_workers_exit_code_is_no_cause(suite):
    suite.write("test_a.py", HEAD + """
    class TestA(TestCase):
        def _check_return_codes(self):
            raise unittest.SkipTest("Need at least 2 devices")

        def test_worker(self): self._check_return_codes()

        def test_own(self): self.skipTest("here")  # skips test_own
    """)

    assert suite.check().outcomes()["test_worker"] == "skip"
