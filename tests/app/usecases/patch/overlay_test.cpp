#include "tests/app/usecases/patch/patch_test.h"

namespace crosshatch {
namespace {

class Overlaying : public PatchTest {
protected:
    Overlaying()
    {
        m_upstream.commit(
            {{"test/test_a.py",
              "import unittest\n\nDEVICE = 'cuda'\n" + std::string(8, '\n')
                  + "class T(unittest.TestCase):\n    def test_a(self):\n        pass\n"}});
        m_sources.folders = {m_upstream.path()};
    }

    std::string upstreamAsPatched() const
    {
        m_upstream.apply(textOf(m_path));
        return contentsOf(m_upstream / "test/test_a.py");
    }

    ScratchRepository m_upstream;
    const std::string m_path = "test_upstream/test/test_a.py.patch";
    const std::string m_port =
        "diff --git a/test/test_a.py b/test/test_a.py\n--- a/test/test_a.py\n+++ b/test/test_a.py\n"
        "@@ -1,6 +1,6 @@\n import unittest\n \n-DEVICE = 'cuda'\n+DEVICE = 'npu'\n \n \n \n";
    const Jobs m_failure{{"npu", {{"test/test_a.py::T::test_a", Outcome::Fail}}}};
    const Jobs m_skip{{"npu", {{"test/test_a.py::T::test_a", Outcome::Skip, "why"}}}};

    void apply(const PatchOrder& order) { m_repository.apply(preview(order).diff); }
};

TEST_F(Overlaying, AnUpstreamFileGetsANewPatchWhichGoesWithItsLastEdit)
{
    given(Files{{"README", ""}}, m_failure);

    apply({.reason = "why", .overlay = "test_upstream"});
    EXPECT_THAT(textOf(m_path), HasSubstr("+++ b/test/test_a.py\n"));
    rerun(m_skip);
    apply({PatchAction::Unskip});

    EXPECT_FALSE(std::filesystem::exists(m_repository / m_path));
}

TEST_F(Overlaying, APatchKeepsItsHunks)
{
    given(Files{{m_path, m_port}}, m_failure);

    apply({.reason = "why"});

    EXPECT_THAT(textOf(m_path), testing::StartsWith(m_port));
    EXPECT_THAT(upstreamAsPatched(),
                AllOf(HasSubstr("DEVICE = 'npu'"), HasSubstr("'why')\n    def test_a")));
}

TEST_F(Overlaying, AddingASkipAndRemovingItRestoresThePatch)
{
    given(Files{{m_path, m_port}}, m_failure);

    apply({.reason = "why"});
    rerun(m_skip);
    apply({PatchAction::Unskip});

    EXPECT_EQ(textOf(m_path), m_port);
}

TEST_F(Overlaying, WithoutAnOverlayAnUpstreamTestIsLeftOut)
{
    given(Files{{"README", ""}}, m_failure);

    EXPECT_EQ(preview({}).diff, "");
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("test/test_a.py is outside the repository")));
}

} // namespace
} // namespace crosshatch
