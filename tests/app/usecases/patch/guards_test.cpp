#include "app/usecases/results/stored_runs.h"
#include "tests/app/usecases/patch/patch_test.h"

namespace crosshatch {
namespace {

class RestoringGuards : public PatchTest {
protected:
    /// At the base the test was skipped for "no flash" everywhere. Now it passes on xpu alone.
    std::string restored(const std::string& before, const std::string& now,
                         const std::string& column = "", bool allowsWider = false)
    {
        const std::string test = "test_a.py::T::test_a";
        const ReportedCases skipped{{test, Outcome::Skip, "no flash"}};
        const auto commit = m_repository.commit({{"test_a.py", before}});
        importRuns(m_store, {{.paths = {writeBundle("base", {{"cpu", skipped}, {"xpu", skipped}})},
                              .run = "base",
                              .commit = commit}});
        given(now, {{"cpu", {{test, Outcome::Fail}}}, {"xpu", {{test}}}});
        m_matrix = loadMatrix(m_store, "base", m_matrix->head().info.name);
        return patched({.action = PatchAction::RestoreGuard, .allowsWider = allowsWider}, column);
    }

    const std::string m_onDevice = R"(import unittest
device = pick()

class T(unittest.TestCase):
    def test_a(self):
        load(device=device)
)";
    const std::string m_guardedOnDevice = R"(import unittest
device = pick()

class T(unittest.TestCase):
    @unittest.skipIf(load.lacks, "no flash")
    def test_a(self):
        load(device=device)
)";
    const std::string m_bare = R"(from unittest import TestCase


class T(TestCase):
    def test_a(self):
        kernel = load()
        kernel.run()
)";
};

TEST_F(RestoringGuards, ADecoratorComesBackWithItsImportsAndThePassThatItHidesIsNamed)
{
    const std::string guarded = R"(from unittest import skipIf, TestCase

from platforms import HAS_FLASH


class T(TestCase):
    @skipIf(
        not HAS_FLASH,  # needs the kernel
        "no flash",
    )
    def test_a(self):
        kernel = load()
        kernel.run()
)";

    EXPECT_EQ(restored(guarded, m_bare, "", true), guarded);
    ASSERT_EQ(m_patch.alsoHidden.size(), 1U);
    EXPECT_EQ(m_patch.alsoHidden[0].column, "xpu");
}

TEST_F(RestoringGuards, ACallComesBackAfterWhatItReadsWithTheConstantThatWentWithIt)
{
    const std::string guarded = R"(from unittest import TestCase

NEEDED = version("flash")


class T(TestCase):
    def test_a(self):
        kernel = load()
        if kernel.version < NEEDED:
            self.skipTest("no flash")
        kernel.run()
)";

    EXPECT_EQ(restored(guarded, m_bare, "", true), guarded);
}

TEST_F(RestoringGuards, AGuardOfTheClassAsksTheTestInsteadAndOtherNamesStay)
{
    const std::string guarded = R"(from unittest import SkipTest, TestCase
import kernel_cls

class T(TestCase):
    @classmethod
    def setUpClass(cls):
        if kernel_cls.lacks(cls.size):
            raise SkipTest("no flash")

    def test_a(self):
        kernel = load()
        kernel.run()
)";

    EXPECT_THAT(restored(guarded, m_bare, "", true), HasSubstr("if kernel_cls.lacks(self.size):"));
}

TEST_F(RestoringGuards, AWeakenedConditionIsReplacedAndNotStacked)
{
    const auto guardedBy = [](const std::string& condition) {
        return "import unittest\nfrom platforms import OLD, SMALL\n\nclass T(unittest.TestCase):\n "
               "   @unittest.skipIf("
               + condition + ", 'no flash')\n    def test_a(self):\n        pass\n";
    };

    EXPECT_EQ(restored(guardedBy("OLD or SMALL"), guardedBy("OLD"), "", true),
              guardedBy("OLD or SMALL"));
}

TEST_F(RestoringGuards, OneThatWouldHideAnUnselectedPassGivesWayToANarrowSkip)
{
    EXPECT_THAT(restored(m_guardedOnDevice, m_onDevice, "cpu"),
                AllOf(HasSubstr(R"(skipIf(str(device).startswith("cpu"))"),
                      Not(HasSubstr("no flash")), Not(HasSubstr("torch"))));
    EXPECT_THAT(m_patch.alsoHidden, IsEmpty());
    ASSERT_EQ(m_patch.spared.size(), 1U);
    EXPECT_EQ(m_patch.spared[0].column, "xpu");
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("--allow-wider")));
}

TEST_F(RestoringGuards, SelectingTheWholeRunDoesNotLetOneHideAPass)
{
    EXPECT_THAT(restored(m_guardedOnDevice, m_onDevice),
                HasSubstr(R"(skipIf(str(device).startswith("cpu"))"));
    EXPECT_THAT(m_patch.alsoHidden, IsEmpty());
}

TEST_F(RestoringGuards, OneThatIsWiderThanTheSelectionComesBackIfThatIsAllowed)
{
    EXPECT_EQ(restored(m_guardedOnDevice, m_onDevice, "cpu", true), m_guardedOnDevice);
    EXPECT_EQ(m_patch.alsoHidden.size(), 1U);
}

TEST_F(RestoringGuards, WithoutABaseThereIsNothingToRestoreFrom)
{
    given(m_bare, {{"cpu", {{"test_a.py::T::test_a", Outcome::Fail}}}});

    EXPECT_THAT(errorOf([&] { preview({PatchAction::RestoreGuard}); }), HasSubstr("--base"));
}

} // namespace
} // namespace crosshatch
