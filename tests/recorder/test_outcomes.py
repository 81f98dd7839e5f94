import pytest


def test_outcomes_that_junit_shows_as_passes_are_recorded(suite):
    suite.write("test_a.py", """
        import functools, unittest, pytest

        def xfail_on(device):
            def decorate(test):
                @functools.wraps(test)
                def wrapper(self):
                    if device != "cpu":
                        return test(self)
                    with self.assertRaises(Exception):
                        test(self)
                return wrapper
            return decorate

        def raises(test):
            @functools.wraps(test)
            def wrapper(self):
                with self.assertRaises(ValueError):
                    test(self)
            return wrapper

        @pytest.mark.xfail(reason="old")  # skips test_lenient
        def test_lenient(): pass

        class TestA(unittest.TestCase):
            @xfail_on("cuda")
            @xfail_on("cpu")  # skips test_swallowed
            def test_swallowed(self): raise ValueError("wrong")

            @xfail_on("cpu")  # skips test_stale
            def test_stale(self): pass

            @xfail_on("cuda")
            def test_elsewhere(self): pass

            @xfail_on("cuda")
            def test_fails_elsewhere(self): raise ValueError

            @xfail_on("cpu")
            def test_never_ran(self):
                self.skipTest("no gpu")  # skips test_never_ran

            @raises
            def test_asserts_an_error(self): raise ValueError
    """)

    report = suite.check()

    assert report.outcomes() == {
        "test_lenient": "xpass", "test_swallowed": "xfail", "test_stale": "xpass",
        "test_elsewhere": "pass", "test_fails_elsewhere": "fail", "test_never_ran": "skip",
        "test_asserts_an_error": "pass",
    }
    assert report.cases["test_swallowed"]["message"] == "ValueError: wrong"


@pytest.mark.parametrize("workers", [[], ["-n2"]])
def test_each_retry_is_recorded_with_its_error(suite, workers):
    suite.write("test_a.py", """
        tries = []
        def test_flaky():
            tries.append(1)
            if len(tries) < 3:
                raise ValueError(f"try {len(tries)}")
    """)

    report = suite.run("--reruns=3", *workers)

    cases = report.lists["cases"]
    assert len(cases) == len(report.testcases())
    assert [one["message"] for case in cases for one in case.get("retried", [])] == [
        "ValueError: try 1", "ValueError: try 2"]
    assert cases[-1]["outcome"] == "pass"


def test_a_failed_subtest_fails_its_test_and_a_skipped_one_does_not_skip_it(suite):
    suite.write("test_a.py", """
        import pytest
        def test_skips_one(subtests):
            for n in (1, 2):
                with subtests.test(n=n):
                    if n == 2:
                        pytest.skip("two")
        def test_fails_one(subtests):
            with subtests.test("odd"):
                assert False
    """)

    report = suite.run()

    assert report.outcomes() == {"test_skips_one": "pass", "test_fails_one": "fail"}
    case = report.cases["test_skips_one"]
    assert case["subtest_counts"] == {"pass": 1, "skip": 1}
    assert [(one["name"], one["causes"][0]["at"]) for one in case["subtests"]] == [
        ("(n=2)", ["test_a.py:6"])]


def test_an_error_in_the_teardown_is_not_called_a_pass(suite):
    suite.write("test_a.py", """
        import pytest
        @pytest.fixture
        def leaky():
            yield
            raise ValueError
        def test_passes(leaky): pass
        def test_fails(leaky): assert False
    """)

    report = suite.check()

    assert [case["outcome"] for case in report.lists["cases"]] == ["error", "fail", "error"]


def test_parameters_are_recorded_but_for_text_that_the_name_hides(suite):
    suite.write("test_a.py", """
        import math, pytest
        class Loud:
            def __repr__(self): raise SystemExit("called")
        @pytest.mark.parametrize("device, n, xp, token, other",
                                 [("cuda:1", 3, math, "s3cret", Loud())], ids=["cuda"])
        def test_a(device, n, xp, token, other): pass
        @pytest.mark.parametrize("device", ["mps"])
        def test_b(device): pass
    """)

    report = suite.run()

    assert report.cases["test_a[cuda]"]["params"] == {
        "device": "cuda:1", "n": "3", "xp": "math", "token": "<str>", "other": "<Loud>"}
    assert report.cases["test_b[mps]"]["device"] == "mps"
    assert "s3cret" not in report.text
