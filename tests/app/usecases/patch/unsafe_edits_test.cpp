#include "importers/history/folder_tree.h"
#include "models/domain/text.h"
#include "models/patch/actions/actions.h"
#include "tests/app/usecases/patch/patch_test.h"

namespace crosshatch {
namespace {

class UnsafeEdits : public PatchTest {
protected:
    static Jobs skipped(const std::vector<std::string>& tests, const std::string& reason = "off")
    {
        ReportedCases cases;
        cases.reserve(tests.size());
        for (const std::string& test : tests)
            cases.push_back({(contains(test, "::") ? "test_a.py::" : "test_a.py::::") + test,
                             Outcome::Skip, reason});
        return {{"cpu", cases}};
    }

    void expectLeftOut(const std::string& why, PatchOrder order = {.action = PatchAction::Unskip})
    {
        EXPECT_EQ(preview(std::move(order)).diff, "");
        EXPECT_THAT(m_patch.changing, IsEmpty());
        EXPECT_THAT(warnings(), Contains(AllOf(HasSubstr("left out"), HasSubstr(why))));
    }

    std::string unskipped() { return patched({.action = PatchAction::Unskip}); }

    const std::string m_dispatcher = R"(import pytest

@pytest.fixture
def lib(request):
    if request.node.get_closest_marker("not_here"):
        pytest.skip("off")
)";
    const std::string m_markedTest = "@pytest.mark.not_here\ndef test_a(lib):\n    pass\n";
    const std::string m_helper = "import pytest\ndef need():\n    pytest.skip('off')\n";
};

TEST_F(UnsafeEdits, AFixtureOfAConftestIsNotEditedEvenIfItIsNamed)
{
    given(Files{{"conftest.py", m_dispatcher}, {"test_a.py", "import pytest\n" + m_markedTest}},
          skipped({"test_a"}));

    expectLeftOut("lies in a conftest.py",
                  {.action = PatchAction::Unskip, .sites = {{"conftest.py", 6}}});
    EXPECT_EQ(unskipped(), "def test_a(lib):\n    pass\n");
}

TEST_F(UnsafeEdits, AHookThatAddsMarksIsNotEdited)
{
    given(Files{{"conftest.py", R"(import pytest
def pytest_collection_modifyitems(items):
    for item in items:
        item.add_marker(pytest.mark.skip(reason="off"))
)"},
                {"test_a.py", "def test_a():\n    pass\n"}},
          skipped({"test_a"}));

    expectLeftOut("lies in a conftest.py");
}

TEST_F(UnsafeEdits, AFixtureThatTurnsMarksIntoSkipsIsNotEditedInTheTestsOwnFile)
{
    given(m_dispatcher + m_markedTest, skipped({"test_a"}));

    expectLeftOut("lies in lib, which acts for the marks of any test",
                  {.action = PatchAction::Unskip, .sites = {{"test_a.py", 6}}});
}

TEST_F(UnsafeEdits, AHelperOfAnotherFileIsEditedOnlyIfItIsNamed)
{
    given(Files{{"needs.py", m_helper},
                {"test_a.py", "from needs import need\ndef test_a():\n    need()\n"}},
          skipped({"test_a"}));

    expectLeftOut("lies in need, which other tests may share");
    EXPECT_THAT(preview({.action = PatchAction::Unskip, .sites = {{"needs.py", 3}}}).diff,
                HasSubstr("-    pytest.skip('off')"));
}

TEST_F(UnsafeEdits, AHelperIsEditedOnlyForAllTheTestsThatCallIt)
{
    given(m_helper + "def test_a():\n    need()\ndef test_b():\n    need()\n", skipped({"test_a"}));
    expectLeftOut("lies in need, which test_b shares");

    rerun(skipped({"test_a", "test_b"}));
    EXPECT_THAT(unskipped(), HasSubstr("def need():\n    pass\n"));
}

TEST_F(UnsafeEdits, ASetUpThatAnotherClassInheritsSparesOnlyTheNamedTest)
{
    given(R"(import unittest
class Base(unittest.TestCase):
    def setUp(self):
        self.skipTest("off")
class T(Base):
    def test_a(self): pass
class U(Base):
    def test_a(self): pass
)",
          skipped({"T::test_a"}));

    EXPECT_THAT(unskipped(), HasSubstr(R"(
        if not (
            type(self).__name__ == "T"
            and self._testMethodName == "test_a"
        ):
            self.skipTest("off")
)"));
}

TEST_F(UnsafeEdits, ASharedFixtureSparesOnlyTheNodeIdOfTheFreedCase)
{
    const auto fixtureWith = [](const std::string& decorator) {
        return "import pytest\n" + decorator
               + "\ndef gpu():\n    if not HAS_GPU:\n        pytest.skip(\"off\")\n";
    };
    const std::string tests = "def test_a(gpu):\n    pass\ndef test_b(gpu):\n    pass\n";
    const PatchOrder order{.action = PatchAction::Unskip, .allowsWider = true};
    given(fixtureWith("@pytest.fixture") + tests, skipped({"test_a"}));
    EXPECT_THAT(patched(order), HasSubstr(R"(def gpu(request):
    if not HAS_GPU and not request.node.nodeid.endswith(
        "test_a.py::test_a"
    ):
)"));

    // It runs once, for whichever test comes first.
    m_repository.write("test_a.py", fixtureWith(R"(@pytest.fixture(scope="session"))") + tests);
    rerun(skipped({"test_a"}));
    expectLeftOut("lies in gpu, which test_b shares", order);

    m_repository.write("conftest.py", fixtureWith("@pytest.fixture"));
    m_repository.write("test_a.py", tests);
    rerun(skipped({"test_a"}));
    expectLeftOut("lies in a conftest.py", order);
}

TEST_F(UnsafeEdits, AMarkInCasesThatTwoTestsShareGoesOnlyForBoth)
{
    given(R"(import pytest
sizes = pytest.mark.parametrize("n", [1, pytest.param(2, marks=pytest.mark.skip(reason="off"))])
@sizes
def test_a(n):
    pass
class T:
    @sizes
    def test_b(self, n):
        pass
)",
          skipped({"test_a[2]"}));
    expectLeftOut("lies in a list of cases, which T.test_b shares");

    rerun(skipped({"test_a[2]", "T::test_b[2]"}));
    EXPECT_THAT(unskipped(), HasSubstr("[1, 2]"));
}

TEST_F(UnsafeEdits, MarksThatAHelperMakesAreLiftedFromTheFreedCaseAlone)
{
    const std::string tests = R"(import functools, pytest
def limits(function):
    marks = [pytest.mark.not_here() for _ in TABLE[function]]
    return lambda test: functools.reduce(lambda f, mark: mark(f), marks, test)
@limits(solve)
class T:
    def test_a(self, lib): pass
    def test_b(self, lib): pass
)";
    given(Files{{"conftest.py", m_dispatcher}, {"test_a.py", tests}}, skipped({"T::test_a"}));

    EXPECT_EQ(unskipped(), tests + R"(

@pytest.fixture(autouse=True)
def lift_not_here(request, monkeypatch):
    cases = [
        "T::test_a",
    ]
    if request.node.nodeid.partition("::")[2] in cases:
        for node in request.node.listchain():
            kept = [mark for mark in node.own_markers if mark.name != "not_here"]
            monkeypatch.setattr(node, "own_markers", kept)
)");
    EXPECT_EQ(textOf("conftest.py"), m_dispatcher);
    EXPECT_THAT(warnings(), Contains(HasSubstr("change that once they all pass")));

    // A later patch adds to that fixture.
    rerun(skipped({"T::test_b"}));
    EXPECT_THAT(unskipped(),
                AllOf(HasSubstr("        \"T::test_a\",\n        \"T::test_b\",\n    ]"),
                      Not(testing::ContainsRegex("autouse.*autouse"))));

    // Tests with helpers of their own share one.
    m_repository.write("test_a.py", tests + "@limits(sort)\ndef test_c(lib): pass\n");
    rerun(skipped({"T::test_a", "test_c"}));
    EXPECT_THAT(unskipped(), HasSubstr("        \"T::test_a\",\n        \"test_c\",\n    ]"));

    // A hook has read the marks before any fixture runs.
    m_repository.write("test_a.py", tests);
    m_repository.write("conftest.py", R"(import pytest
def pytest_runtest_setup(item):
    if item.get_closest_marker("not_here"):
        pytest.skip("off")
)");
    rerun(skipped({"T::test_a"}));
    expectLeftOut("is a helper that may do more than skip");
}

TEST_F(UnsafeEdits, ACauseThatIsOnlyPossibleStays)
{
    given(R"(import os, pytest
def test_a():
    if os.environ.get("A"):
        pytest.skip("off")
    if os.environ.get("B"):
        pytest.skip("off")
)",
          skipped({"test_a"}));

    expectLeftOut("test_a.py:4 is only a possible cause");
}

TEST_F(UnsafeEdits, AStarredCaseKeepsItsWrapper)
{
    given(R"(import pytest
@pytest.mark.parametrize("a,b", [pytest.param(*BIG, marks=pytest.mark.skip(reason="off"))])
def test_a(a, b): pass
)",
          skipped({"test_a[1-2]"}));

    EXPECT_THAT(unskipped(), HasSubstr("[pytest.param(*BIG)]"));
}

TEST_F(UnsafeEdits, AConditionThatBindsANameStays)
{
    given("import pytest\ndef test_a():\n    if (n := size()) < 2:\n        pytest.skip('off')\n"
          "    assert n\n",
          skipped({"test_a"}));

    EXPECT_EQ(unskipped(),
              "def test_a():\n    if (n := size()) < 2:\n        pass\n    assert n\n");
}

TEST_F(UnsafeEdits, AFileThatDoesNotParseIsLeftOutAndTheOthersArePatched)
{
    const std::string test = "import pytest\ndef test_a():\n    pass\n";
    given(Files{{"test_a.py", test}, {"test_b.py", test + "f(a=1, 2)\n"}},
          {{"cpu",
            {{"test_a.py::::test_a", Outcome::Fail}, {"test_b.py::::test_a", Outcome::Fail}}}});

    EXPECT_THAT(preview({}).diff, AllOf(HasSubstr("test_a.py"), Not(HasSubstr("test_b.py"))));
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("left out: test_b.py does not parse as it is")));
    EXPECT_EQ(m_patch.changing.size(), 1U);
}

TEST_F(UnsafeEdits, AListThatIsNoJsonGetsNoEntry)
{
    given(Files{{"disabled.json", R"x({
  "test_x (__main__.T)": ["https://example.invalid/1", []]
  "test_y (__main__.T)": ["https://example.invalid/2", []]
})x"}},
          {{"cpu", {{"test_a.py::T::test_a", Outcome::Fail}}}});

    expectLeftOut("disabled.json does not parse", {.style = "disabled-json"});
}

TEST_F(UnsafeEdits, OnlyTheDraftsThatBreakAFileAreLeftOut)
{
    given("def test_a():\n    a\n    b\nx = [1]\n", skipped({"test_a"}));
    const PatchOrder order;
    PatchContext context({}, *m_matrix, order, {std::make_shared<FolderTree>(m_repository.path())},
                         {});
    const auto file =
        std::make_shared<SourceFile>(SourceFile{"test_a.py", textOf("test_a.py"), true});
    const auto draft = [](const char* key, Edit edit) {
        return CheckedDraft{{.key = key, .edits = {std::move(edit)}}};
    };
    // Either statement may go, but not both.
    std::vector drafts{draft("first", {file, 14, 20, ""}), draft("second", {file, 20, 26, ""}),
                       draft("json", newFile("list.json", "{\"a\": 1,}")),
                       draft("item", insertion(file, 32, ", 2"))};

    const auto files = writeDraftsThatParse(context, drafts);

    ASSERT_EQ(files.size(), 1U);
    EXPECT_EQ(files[0].text, "def test_a():\n    b\nx = [1, 2]\n");
    EXPECT_EQ(drafts.size(), 2U);
    ASSERT_EQ(context.warnings.size(), 2U);
    EXPECT_THAT(context.warnings[0].what,
                HasSubstr("would not parse after the edit: an empty block"));
}

} // namespace
} // namespace crosshatch
