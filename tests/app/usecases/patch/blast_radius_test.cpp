#include "tests/app/usecases/patch/patch_test.h"

namespace crosshatch {
namespace {

class BlastRadius : public PatchTest {
protected:
    const std::string m_list = "skip_dict = {\n    \"test_a.py\": None,\n}\n";
    const ReportedCase m_failing{"test_a.py::TXPU::test_a_xpu_float8_e4m3fn", Outcome::Fail};
    const ReportedCase m_longer{"test_a.py::TXPU::test_a_xpu_float8_e4m3fnuz"};
    const std::string m_source = R"(import torch
class T(TestCase):
    @dtypes(torch.float8_e4m3fn, torch.float8_e4m3fnuz)
    def test_a(self, device, dtype):
        pass
instantiate_device_type_tests(T, globals())
)";
};

TEST_F(BlastRadius, ASubstringEntryThatHidesAPassOfAnyStoredRunIsWrittenOnlyOnRequest)
{
    given(Files{{"skip_list_common.py", m_list}}, {{"xpu", {m_longer}}});
    const auto older = m_matrix->head().info.name;
    rerun({{"xpu", {m_failing}}});

    EXPECT_EQ(preview({}).diff, "");
    EXPECT_THAT(warnings(),
                ElementsAre(AllOf(HasSubstr(m_longer.nodeId), HasSubstr("--allow-wider"))));
    ASSERT_EQ(m_patch.spared.size(), 1U);
    EXPECT_EQ(m_patch.leftOut.size(), 1U);

    preview({.allowsWider = true});

    ASSERT_EQ(m_patch.changing.size(), 1U);
    EXPECT_EQ(m_patch.changing[0].expected, Outcome::Absent);
    ASSERT_EQ(m_patch.alsoHidden.size(), 1U);
    EXPECT_EQ(m_patch.alsoHidden[0].nodeId, m_longer.nodeId);
    EXPECT_EQ(m_patch.alsoHidden[0].run, older);
    EXPECT_THAT(m_patch.commitMessage, HasSubstr("also hides 1 other result"));
}

TEST_F(BlastRadius, AStyleThatHidesNothingElseWinsOverTheList)
{
    given(Files{{"skip_list_common.py", m_list}, {"test_a.py", m_source}},
          {{"xpu", {m_failing, m_longer}}});

    EXPECT_THAT(patched({}), HasSubstr("params[\"dtype\"] == torch.float8_e4m3fn,"));
    EXPECT_EQ(textOf("skip_list_common.py"), m_list);
    EXPECT_THAT(m_patch.alsoHidden, IsEmpty());
}

TEST_F(BlastRadius, AClassInTheDisabledListIsAPrefix)
{
    given(Files{{"README", ""}},
          {{"xpu",
            {{"test_a.py::TestFoo::test_a", Outcome::Fail}, {"test_b.py::TestFooBar::test_a"}}}});

    preview({.style = "disabled-json", .allowsWider = true});

    ASSERT_EQ(m_patch.alsoHidden.size(), 1U);
    EXPECT_EQ(m_patch.alsoHidden[0].nodeId, "test_b.py::TestFooBar::test_a");
}

TEST_F(BlastRadius, ANameThatWouldBreakPytestsExpressionIsLeftOut)
{
    given(Files{{"skip_list_common.py", m_list}},
          {{"xpu", {{"test_a.py::TXPU::test_a_x_a b_xpu", Outcome::Fail}}}});

    EXPECT_EQ(preview({}).diff, "");
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("left out")));
}

TEST_F(BlastRadius, ACellThatTheListHasAlreadyGetsNoSecondEntry)
{
    given(Files{{"skip_list_common.py", "skip_dict = {'test_a.py': ('test_a_xpu',)}\n"}},
          {{"xpu", {m_failing}}});

    EXPECT_EQ(preview({}).diff, "");
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("skip_list_common.py:1 already silences it")));
}

TEST_F(BlastRadius, AConditionThatCannotBeReadSparesTheOtherTestsOfItsDevice)
{
    const auto results = [](Outcome outcome) {
        return ReportedCases{{"test_a.py::A::test_a", outcome},
                             {"test_a.py::B::test_a"},
                             {"test_a.py::TestC::test_c[p]"},
                             {"test_a.py::TestC::test_c[q]", outcome}};
    };
    given(R"(from harness import BACKEND
class Mixin:
    def test_a(self):
        x.to(BACKEND)
class A(Mixin, TestCase):
    size = 1
class B(Mixin, TestCase):
    size = 2
class TestC:
    def test_c(self, kind):
        pass
)",
          {{"cpu", results(Outcome::Pass)}, {"xpu", results(Outcome::Fail)}});

    EXPECT_THAT(patched({}), AllOf(HasSubstr("class Mixin:\n    def test_a(self):\n        x.to"),
                                   HasSubstr("super().test_a()\nclass B"),
                                   HasSubstr("request.node.name == \"test_c[q]\"")));
    EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(BlastRadius, APlatformsEntryWarnsOfACommonValueThatItsRunnerCannotAddTo)
{
    given(Files{{"skip_list_common.py", m_list},
                {"skip_list_arc.py", "skip_dict = {\n    \"test_b.py\": (\"test_x\",),\n}\n"}},
          {{"xpu", {m_failing}}});

    EXPECT_THAT(preview({.listFile = "skip_list_arc.py", .allowsWider = true}).diff,
                HasSubstr("+    \"test_a.py\": (\n"));
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("None in skip_list_common.py")));
}

TEST_F(BlastRadius, ANewListNeedsANameThatIsReadAndNotTaken)
{
    given(Files{{"package.json", R"({"name": "x"})"}}, {{"xpu", {m_failing}}});
    const auto refusal = [&](const char* style, const char* list) {
        return errorOf([&] { preview({.style = style, .listFile = list}); });
    };

    EXPECT_THAT(refusal("deselect", "skips.txt"), HasSubstr("skips.txt: a list of node ids"));
    EXPECT_THAT(refusal("disabled-json", "skips.txt"), HasSubstr("*.json"));
    EXPECT_THAT(refusal("disabled-json", "package.json"), HasSubstr("package.json: exists"));
    EXPECT_EQ(refusal("disabled-json", "skips.json"), "no error");
}

TEST_F(BlastRadius, TwoNewMarkersNeverDifferByCaseAlone)
{
    given(Files{{"test/dynamo_skips/U.test_old", ""}},
          {{"cpu/dynamo_wrapped",
            {{"test_a.py::T::test_T", Outcome::Fail}, {"test_a.py::T::test_t", Outcome::Fail}}}});

    EXPECT_EQ(preview({}).files.size(), 1U);
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("left out")));
}

} // namespace
} // namespace crosshatch
