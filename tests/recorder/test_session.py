import socket
import subprocess
import sys
import zipfile
import zlib

import pytest
from conftest import RECORDER, Report

DYING = """
    import os, signal, pytest
    def test_before(): pass
    @pytest.mark.skip  # skips test_skipped
    def test_skipped(): pass
    def test_dies(): os.kill(os.getpid(), signal.{})
    def test_after(): pass
    def test_unwanted(): pass
"""


@pytest.mark.parametrize("signal", ["SIGKILL", "SIGSEGV"])
def test_a_process_that_dies_leaves_a_whole_report(suite, signal):
    suite.write("test_a.py", DYING.format(signal))

    report = suite.run("-k", "not unwanted")

    events = {name: [event[0] for event in events] for _, name, events in report.testcases()}
    assert events == {"test_before": [], "test_skipped": ["skipped"], "test_dies": ["error"]}
    assert report.root[0].attrib.items() >= {"tests": "3", "errors": "1", "skipped": "1"}.items()
    assert report.first_causes() == suite.expected
    assert "test_after" in report.names("unfinished")
    assert report.names("deselected") == ["test_unwanted"]


def test_a_crash_during_an_import_names_the_file(suite):
    suite.write("test_a.py", "import os; os._exit(3)")

    assert [(name, events[0][0]) for _, name, events in suite.run().testcases()] == [
        ("test_a", "error")]


def test_tests_that_an_interrupt_cut_off_are_unfinished(suite):
    suite.write("test_a.py", DYING.format("SIGINT"))

    assert suite.run().names("unfinished") == ["test_dies", "test_after", "test_unwanted"]


def test_workers_send_their_facts_even_if_one_dies(suite):
    suite.write("test_a.py", DYING.format("SIGKILL"))
    suite.write("test_gone.py", """
        import pytest
        pytest.skip("no", allow_module_level=True)  # skips test_gone
    """)
    suite.git("init", "-q")
    suite.git("add", ".")
    suite.git("commit", "-qm", "Add tests")

    report = suite.run("-n2", "-k", "not unwanted")

    assert report.first_causes() == suite.expected
    assert len(report.lists["cases"]) == len(report.testcases())
    assert report.names("deselected") == ["test_unwanted"]
    assert report.names("unfinished") == []
    assert report.run["commit"] == suite.git("rev-parse", "HEAD")


def test_the_commit_and_the_files_that_ran_are_recorded(suite):
    suite.write("tests/test_a.py", "def test_a(): pass\n")
    assert "commit" not in suite.run().run
    suite.git("init", "-q")
    suite.git("add", "tests")
    suite.git("commit", "-qm", "Add a test")

    clean = suite.run("tests")
    suite.write("tests/test_a.py", "def test_b(): pass\r\n")
    edited = suite.run("tests")

    assert (clean.run["commit"], clean.run["dirty"]) == (suite.git("rev-parse", "HEAD"), False)
    assert edited.run["dirty"] is True
    digest = zlib.crc32(b"def test_b(): pass\n")
    assert edited.lists["files"] == [{"path": "tests/test_a.py", "crc": f"{digest:08x}"}]


def test_only_named_flags_are_recorded_and_nothing_of_the_machine(suite):
    suite.write("test_a.py", "import os\ndef test_a(): os._exit(1)")

    report = suite.run(
        PYTORCH_TEST_WITH_DYNAMO="1", SCIPY_ARRAY_API='["numpy", "torch"]', GITHUB_TOKEN="s3cret",
        PYTORCH_TEST_WITH_TOKEN="s3cret")

    assert report.run["flags"] == {
        "PYTORCH_TEST_WITH_DYNAMO": "1", "SCIPY_ARRAY_API": '["numpy", "torch"]'}
    assert report.run["versions"]["pytest"] == pytest.__version__
    for private in ("s3cret", str(suite.folder), f'"{socket.gethostname()}"'):
        assert private not in report.text


def test_a_rocm_build_is_not_called_cuda(suite):
    suite.write("torch/__init__.py", "from . import cuda, version\n__version__ = '2.8.0'")
    suite.write("torch/version.py", "hip, cuda = '6.4', None")
    suite.write("torch/cuda.py", "def is_available(): return True")
    suite.write("test_a.py", "import torch\ndef test_a(): pass")

    run = suite.run().run

    assert (run["accelerator"], run["versions"]["rocm"]) == ("rocm", "6.4")


def test_a_fault_in_the_recorder_costs_only_its_facts(suite):
    suite.write("conftest.py", """
        import sys
        if "pytest_crosshatch" in sys.modules:
            from pytest_crosshatch.causes import marks
            marks.active_marks = None
    """)
    suite.write("test_a.py", """
        import pytest
        @pytest.mark.skip
        def test_marked(): pass
        def test_calls(): pytest.skip()  # skips test_calls
    """)

    report = suite.run("-Werror")

    assert report.testcases() == suite.run("-Werror", recorded=False).testcases()
    assert report.first_causes() == suite.expected
    assert "left out some facts: TypeError" in report.output


def test_tests_see_the_standard_library_as_it_is(suite):
    suite.write("test_a.py", """
        import functools, inspect, sys, unittest
        from unittest import expectedFailure
        signature = str(inspect.signature(functools.update_wrapper))
        def test_a():
            assert signature == str(inspect.signature(functools.update_wrapper))
            assert expectedFailure is unittest.expectedFailure
            for function in (functools.update_wrapper, unittest.skip, expectedFailure):
                assert "pytest_crosshatch" not in function.__code__.co_filename
                assert not vars(function)
    """)

    assert suite.run().outcomes() == {"test_a": "pass"}


CALLS_PYTEST = """
    import sys, unittest, pytest
    class TestA(unittest.TestCase):
        @unittest.skip("early")  # skips test_a
        def test_a(self): pass
    sys.modules["test_main"] = sys.modules["__main__"]
    pytest.main([__file__, "--junitxml=junit.xml", *sys.argv[2:]])
"""


def test_a_file_that_calls_pytest_itself_is_watched_from_its_start(suite):
    suite.write("test_main.py", CALLS_PYTEST)
    suite.write("site/sitecustomize.py", "print('the hidden one ran')")

    output = suite.execute(
        "test_main.py", "--use-pytest", "-p", "pytest_crosshatch", "-Werror",
        PYTHONPATH=f"{RECORDER}:{suite.folder / 'site'}")

    assert Report(suite.folder / "junit.xml", output).first_causes() == suite.expected
    assert "the hidden one ran" in output


def test_the_wheel_loads_itself(suite):
    pytest.importorskip("hatchling")
    suite.write("test_main.py", CALLS_PYTEST)
    home = suite.folder / "home"
    site = suite.execute("-m", "site", "--user-site", HOME=str(home)).strip()
    build = [sys.executable, "-B", "-m", "hatchling", "build", "-t", "wheel", "-d", str(home)]
    subprocess.run(build, cwd=RECORDER, check=True)
    with zipfile.ZipFile(next(home.glob("*.whl"))) as wheel:
        wheel.extractall(site)

    for arguments in ([], ["-p", "pytest_crosshatch"]):
        output = suite.execute(
            "test_main.py", "--use-pytest", *arguments, HOME=str(home), PYTHONPATH="")

        report = Report(suite.folder / "junit.xml", output)
        assert report.first_causes() == suite.expected
        assert len(report.lists["cases"]) == 1
