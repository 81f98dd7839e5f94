#include "tests/app/usecases/review_test.h"

namespace crosshatch {
namespace {

class LostGuards : public ReviewTest {
protected:
    static std::string plain(const std::string& decorators, const std::string& body = "pass")
    {
        return "class T(unittest.TestCase):\n" + decorators + "    def test_x(self):\n        "
               + body + "\n";
    }
    static std::string generic(const std::string& name, const std::string& function = "test_x")
    {
        return "class " + name + "(unittest.TestCase):\n    def " + function
               + "(self, device):\n        pass\n" + "instantiate_device_type_tests(" + name
               + ", globals())\n";
    }
    void reviewSkipThenFailure(const std::string& now = "test_a.py::T::test_x",
                               const std::string& before = "test_a.py::T::test_x")
    {
        review({{"cpu", {{before, Outcome::Skip, "needs flash"}}}},
               {{"cpu", {{now, Outcome::Fail, "boom"}}}});
    }

    const std::string m_guard = "    @unittest.skipUnless(FLASH and FAST, 'needs flash')\n";
};

TEST_F(LostGuards, AreFoundInTheCommitThatMovedTheTest)
{
    commitTests(plain(m_guard));
    startChange();
    commitTests(
        plain("    @unittest.skipUnless(\n        FLASH and FAST, \"needs a flash kernel\")\n"));
    const auto moved = commitTests(generic("Halfway"));
    commitTests(generic("TDevice"));

    reviewSkipThenFailure("test_a.py::TDeviceCPU::test_x_cpu");

    EXPECT_THAT(found(), ElementsAre("lost-guard test_x_cpu cpu"));
    EXPECT_EQ(onlyFinding().commit(), moved);
    EXPECT_THAT(findingSources(),
                ElementsAre("old guard: @unittest.skipUnless(FLASH and FAST, 'needs flash')"));
    EXPECT_TRUE(onlyFinding().findingSources[0].atBase);
    EXPECT_THAT(foundWithoutSources(), ElementsAre("lost-guard test_x_cpu cpu"));
}

TEST_F(LostGuards, IncludeThoseOfAClassThatATestLeftForAnotherFileAndName)
{
    const std::string oldClass =
        "@unittest.skipUnless(FLASH, 'needs flash')\nclass T(unittest.TestCase):\n";
    commitTests(oldClass + "    def test_x_cuda(self):\n        pass\n");
    startChange();
    const auto copied = commitTests(generic("Other"), "test_b.py");
    commitTests(oldClass + "    pass\n");

    reviewSkipThenFailure("test_b.py::OtherCPU::test_x_cpu", "test_a.py::T::test_x_cuda");

    EXPECT_THAT(found(), ElementsAre("lost-guard test_x_cpu cpu"));
    EXPECT_EQ(onlyFinding().commit(), copied);
}

TEST_F(LostGuards, IncludeAConditionThatLostAPartInAnAlias)
{
    commitTests("needs = unittest.skipUnless(FLASH and FAST, 'needs flash')\n"
                + plain("    @needs\n"));
    startChange();
    commitTests("wants = unittest.skipUnless(FLASH and FAST, 'needs flash')\n"
                + plain("    @wants\n"));
    const auto edit =
        commitTests("wants = unittest.skipUnless(FAST, 'needs flash')\n" + plain("    @wants\n"));

    reviewSkipThenFailure();

    EXPECT_EQ(onlyFinding().commit(), edit);
    EXPECT_THAT(findingSources(), ElementsAre("old guard: @needs", "guard now: @wants"));
    EXPECT_THAT(foundWithoutSources(), ElementsAre("new-failure test_x cpu"));
}

TEST_F(LostGuards, IncludeACallInTheBodyThatABranchRemoved)
{
    commitTests(plain("", "if not FLASH:\n            self.skipTest('needs flash')"));
    startChange();
    m_repository.git({"checkout", "-q", "-b", "side", "HEAD~"});
    const auto removal = commitTests(plain(""));
    m_repository.git({"checkout", "-q", "-"});
    m_repository.git({"merge", "-q", "--no-edit", "side"});

    reviewSkipThenFailure();

    EXPECT_EQ(onlyFinding().commit(), removal);
}

TEST_F(LostGuards, AreFoundUnderANewNameOnlyIfTheBodyIsTheSame)
{
    const std::string body =
        "x = torch.ones(3, 4)\n        self.assertEqual(flash(x, x), x.sum())\n";
    const auto renamed = [](const std::string& name, const std::string& code) {
        return "    def " + name + "(self):\n        " + code;
    };
    commitTests(plain(m_guard, body));
    startChange();
    const auto move = commitTests(
        "class U(unittest.TestCase):\n" + renamed("test_same", body)
        + renamed("test_other", "y = torch.zeros(5).cos()\n        assert y.dim() == 1\n"));

    review({{"cpu", {{"test_a.py::T::test_x", Outcome::Skip, "needs flash"}}}},
           {{"cpu",
             {{"test_a.py::U::test_same", Outcome::Fail},
              {"test_a.py::U::test_other", Outcome::Fail}}}});

    EXPECT_THAT(found(), ElementsAre("new-failure test_other cpu", "lost-guard test_same cpu"));
    EXPECT_EQ(m_review.findings.back().commit(), move);
}

TEST_F(LostGuards, IncludeAConditionThatLostAPartAndItsReason)
{
    commitTests(plain(m_guard));
    startChange();
    commitTests(plain("    @unittest.skipUnless(FAST, 'too slow')\n"));

    reviewSkipThenFailure();

    EXPECT_THAT(findingSources(), Contains("guard now: @unittest.skipUnless(FAST, 'too slow')"));
}

TEST_F(LostGuards, IncludeOneWhoseConditionIsAConstant)
{
    const std::string alias = "HAS_X = False\nneeds = unittest.skipUnless(HAS_X, 'needs flash')\n";
    commitTests(alias + plain("    @needs\n"));
    startChange();
    commitTests(alias + plain(""));

    reviewSkipThenFailure();

    EXPECT_THAT(findingSources(), ElementsAre("old guard: @needs"));
}

TEST_F(LostGuards, AreNotBlamedOnTheCommitThatRespelledThem)
{
    commitTests(plain(m_guard));
    startChange();
    commitTests(plain("    @unittest.skipIf(not torch.cuda.is_available(), 'a GPU')\n"));
    const auto removal = commitTests(plain(""));

    reviewSkipThenFailure();

    EXPECT_EQ(onlyFinding().commit(), removal);
}

TEST_F(LostGuards, MayNotBeCommittedYet)
{
    commitTests(plain(m_guard));
    startChange();
    m_repository.write("test_a.py", "import unittest\n" + plain(""));
    m_sources.head.revision.clear();

    reviewSkipThenFailure();

    EXPECT_EQ(onlyFinding().origin.certainty, Origin::Certainty::NotCommitted);
}

TEST_F(LostGuards, DoNotIncludeOneThatMovedWithItsTest)
{
    commitTests(plain(m_guard));
    startChange();
    commitTests("from unittest import skipUnless\n@skipUnless((FLASH\n  and FAST), reason=\"needs "
                "flash\")\n"
                + generic("TDevice"));

    reviewSkipThenFailure("test_a.py::TDeviceCPU::test_x_cpu");

    EXPECT_THAT(found(), ElementsAre("new-failure test_x_cpu cpu"));
}

TEST_F(LostGuards, DoNotIncludeATestThatWasEnabledOnPurpose)
{
    commitTests(plain("    @unittest.skip('needs flash')\n"));
    startChange();
    commitTests(plain(""));

    reviewSkipThenFailure();

    EXPECT_THAT(found(), ElementsAre("removed-entry test_x cpu"));
}

} // namespace
} // namespace crosshatch
