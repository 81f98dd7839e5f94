def test_unittest_decorators_are_named_where_they_are_applied(suite):
    suite.write("helpers.py", """
        import unittest
        needs_gpu = unittest.skipUnless(False, "no gpu")
        def broken(test):
            return unittest.expectedFailure(test)
        def skip_class(cls):
            cls.__unittest_skip__ = True
            cls.__unittest_skip_why__ = "flagged"
            return cls
    """)
    suite.write("test_a.py", """
        import unittest
        from unittest import skipIf
        from helpers import broken, needs_gpu, skip_class

        class TestA(unittest.TestCase):
            @skipIf(False, "same")
            @skipIf(  # skips test_second
                True, "same")
            @skipIf(False, "same")
            def test_second(self): pass

            @skipIf(True, "outer")  # skips test_outer
            @skipIf(True, "inner")
            def test_outer(self): pass

            @needs_gpu  # skips test_alias
            def test_alias(self): pass

            @unittest.skip  # skips test_bare
            def test_bare(self): pass

            @broken  # skips test_xfail
            def test_xfail(self): self.fail()

            @unittest.expectedFailure  # skips test_xpass
            def test_xpass(self): pass

            def test_late(self): self.fail()
            def test_passes(self): pass

        unittest.expectedFailure(TestA.test_late)  # skips test_late

        @needs_gpu  # skips test_inherited
        class Base(unittest.TestCase): pass
        class TestB(Base):
            @skipIf(True, "own")
            def test_inherited(self): pass

        @skip_class  # skips test_flagged
        class TestC(unittest.TestCase):
            def test_flagged(self): pass

        def make(name):
            @skipIf(name == "b", "table")  # skips test_made_b
            def test(self): pass
            return test
        TestD = type("TestD", (unittest.TestCase,), {f"test_made_{n}": make(n) for n in "ab"})

        @unittest.skip("plain")  # skips test_function
        def test_function(): pass
    """)

    report = suite.check()

    assert report.cases["test_alias"]["causes"][0]["at"][-1] == "helpers.py:2"
    assert report.cases["test_made_a"]["def"] == "test_a.py:44"
    assert report.outcomes()["test_xpass"] == "xpass"


def test_of_like_wrappers_the_one_that_raised_is_named(suite):
    suite.write("helpers.py", """
        import functools, unittest
        def skip_on(device):
            def decorate(test):
                @functools.wraps(test)
                def wrapper(self):
                    if device == self.device:
                        raise unittest.SkipTest("not here")
                    return test(self)
                return wrapper
            return decorate
        def skip_on_cpu(test):
            return skip_on("cpu")(test)
        def nameless(condition):
            def decorate(test):
                def wrapper(self):
                    if condition:
                        self.skipTest("nameless")
                    return test(self)
                return wrapper
            return decorate
    """)
    suite.write("test_a.py", """
        import unittest
        from helpers import nameless, skip_on, skip_on_cpu

        class TestA(unittest.TestCase):
            device = "cpu"

            @skip_on("cuda")
            @skip_on("cpu")  # skips test_middle
            @skip_on("xpu")
            def test_middle(self): pass

            @skip_on_cpu  # skips test_alias
            def test_alias(self): pass

            @nameless(False)
            @nameless(True)  # skips test_without_wraps
            def test_without_wraps(self): pass

            @skip_on("cuda")
            def test_inside(self):
                self.skipTest("own")  # skips test_inside

            def test_assigned(self): pass

        TestA.test_assigned = skip_on_cpu(TestA.test_assigned)  # skips test_assigned

        class TestB(unittest.TestCase):
            device = "cpu"

            @skip_on_cpu  # skips test_after_set_up
            def setUp(self): pass
            def test_after_set_up(self): pass
    """)

    report = suite.check()

    assert report.cases["test_alias"]["causes"][0]["at"][-1] == "helpers.py:7"


def test_calls_are_named_in_the_file_that_makes_them(suite):
    suite.write("helpers.py", """
        import pytest
        def require_gpu():
            pytest.skip("no gpu")
    """)
    suite.write("conftest.py", """
        import pytest
        @pytest.fixture(scope="session")
        def gpu():
            pytest.skip("no gpu")  # skips test_fixture test_cached_fixture
    """)
    suite.write("test_gone.py", """
        import pytest
        pytest.importorskip("no_such_module")  # skips test_gone
    """)
    suite.write("test_a.py", """
        import unittest, pytest
        from helpers import require_gpu

        @pytest.mark.parametrize("n", [1, 2])
        def test_branch(n):
            if n == 1:
                pytest.skip("same")  # skips test_branch[1]
            pytest.skip("same")  # skips test_branch[2]

        def test_helper():
            require_gpu()  # skips test_helper

        def test_xfail():
            pytest.xfail("known")  # skips test_xfail

        def test_fixture(gpu): pass
        def test_cached_fixture(gpu): pass

        class TestA(unittest.TestCase):
            def setUp(self):
                self.skipTest("set up")  # skips test_set_up
            def test_set_up(self): pass

        class TestB(unittest.TestCase):
            @classmethod
            def setUpClass(cls):
                raise unittest.SkipTest("class")  # skips test_one test_two
            def test_one(self): pass
            def test_two(self): pass
    """)

    report = suite.check()

    assert report.cases["test_helper"]["causes"][0]["at"] == ["test_a.py:11", "helpers.py:3"]
    kinds = {name: case["causes"][0]["kind"] for name, case in report.cases.items()}
    assert kinds["test_set_up"] == "call-in-setUp"
    assert kinds["test_gone"] == "call-in-module"


def test_marks_are_named_where_they_are_applied(suite):
    suite.write("helpers.py", """
        import pytest
        needs_gpu = pytest.mark.skipif(True, reason="no gpu")
    """)
    suite.write("test_module.py", """
        from helpers import needs_gpu
        pytestmark = [needs_gpu]  # skips test_in_module
        def test_in_module(): pass
    """)
    suite.write("test_listed.py", """
        import pytest
        pytestmark = [
            pytest.mark.skipif(False, reason="no"),
            pytest.mark.skip,  # skips test_listed
        ]
        def test_listed(): pass
    """)
    suite.write("test_a.py", """
        import pytest
        from helpers import needs_gpu

        @pytest.mark.skipif("1 + 1 == 2", reason="same")  # skips test_second
        @pytest.mark.skipif(False, reason="same")
        def test_second(): pass

        @needs_gpu  # skips test_alias
        def test_alias(): pass

        @needs_gpu  # skips test_method
        class TestA:
            def test_method(self): pass

        @pytest.mark.parametrize("n", [
            1,
            pytest.param(2, marks=needs_gpu),  # skips test_case[2]
            pytest.param(3, marks=pytest.mark.xfail),  # skips test_case[3]
        ])
        def test_case(n): assert n == 1

        @pytest.mark.parametrize("n", [pytest.param(2, marks=needs_gpu)])  # skips test_other[2]
        def test_other(n): pass

        @pytest.mark.xfail(strict=True)  # skips test_strict
        def test_strict(): pass

        @pytest.mark.xfail(run=False)  # skips test_not_run
        def test_not_run(): pass

        def test_added(request):
            request.applymarker(pytest.mark.xfail)  # skips test_added
            assert False
    """)

    suite.check()


def test_a_test_over_no_cases_is_explained_by_its_parametrization(suite):
    suite.write("test_a.py", """
        import pytest
        @pytest.mark.parametrize("n", [1])
        @pytest.mark.parametrize("device", [])
        def test_a(device, n): pass
    """)

    assert list(suite.run().first_causes().values()) == ["test_a.py:3"]


def test_a_mark_that_a_hook_or_fixture_obeys_is_the_cause(suite):
    suite.write("conftest.py", """
        import pytest

        def pytest_collection_modifyitems(items):
            later = pytest.mark.skip(reason="needs --slow")
            for item in items:
                if "slow" in item.keywords:
                    item.add_marker(later)
                if item.name == "test_named":
                    item.add_marker(pytest.mark.skip)  # skips test_named

        def pytest_runtest_setup(item):
            if any(mark.name in ("windows", "macos") for mark in item.iter_markers()):
                pytest.skip("another system")

        def reasons_of(node):
            reasons = {}
            for mark in node.iter_markers("skip_backends"):
                if mark.kwargs.get("only_numpy"):
                    reasons["jax"] = reasons["torch"] = mark.kwargs.get("reason") or "numpy only"
                elif mark.kwargs.get("only_gpu"):
                    pass
                for backend in mark.args:
                    reasons[backend] = mark.kwargs.get("reason") or f"not on {backend}"
            return reasons

        @pytest.fixture(params=["numpy", "jax", "torch"])
        def xp(request):
            reasons = reasons_of(request.node)
            if request.param in reasons:
                pytest.skip(reasons[request.param])

        @pytest.fixture
        def gpu(request):
            size = request.node.get_closest_marker("memory")
            print(size)
            pytest.skip("no gpu")  # skips test_unrelated_mark
    """)
    suite.write("test_a.py", """
        import pytest
        skip_backends = pytest.mark.skip_backends

        @pytest.mark.slow  # skips test_slow
        def test_slow(): pass

        @pytest.mark.memory(1)
        def test_named(): pass

        @pytest.mark.memory(1)
        @pytest.mark.windows  # skips test_windows
        def test_windows(): pass

        @skip_backends("jax")  # skips test_by_name[jax]
        @skip_backends("torch")  # skips test_by_name[torch]
        def test_by_name(xp): pass

        @skip_backends("jax", reason="immutable")  # skips test_by_reason[jax]
        @skip_backends(only_numpy=True, reason="compiled")  # skips test_by_reason[torch]
        def test_by_reason(xp): pass

        @skip_backends(only_numpy=True)  # skips test_by_key[jax] test_by_key[torch]
        @skip_backends(only_gpu=True)
        def test_by_key(xp): pass

        @pytest.mark.memory(1)
        def test_unrelated_mark(gpu): pass
    """)

    report = suite.check()

    assert report.cases["test_slow"]["causes"][0]["at"][-1].startswith("conftest.py")
    assert "sure" not in report.text


def test_marks_that_cannot_be_told_apart_are_all_given_and_none_is_sure(suite):
    suite.write("test_a.py", """
        import pytest

        @pytest.fixture(autouse=True)
        def check(request):
            if any(mark.kwargs["needs"] == "gpu" for mark in request.node.iter_markers("requires")):
                pytest.skip("missing")

        @pytest.mark.requires(needs="gpu")
        @pytest.mark.requires(needs="disk")
        def test_a(): pass
    """)

    causes = suite.run().cases["test_a"]["causes"]

    assert [(cause["at"][0], cause["sure"]) for cause in causes] == [
        ("test_a.py:9", False), ("test_a.py:8", False)]
