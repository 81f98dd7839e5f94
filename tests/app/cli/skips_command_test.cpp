#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

class SkipsCommand : public StoreTest {
protected:
    static std::string tests(const std::string& quote)
    {
        return "import unittest\nclass T(unittest.TestCase):\n    @unittest.skip(" + quote + "slow"
               + quote
               + ")\n    def test_a(self): pass\n    @unittest.expectedFailure\n"
                 "    def test_b(self): pass\n";
    }

    Finished skips(std::vector<std::string> arguments) const
    {
        arguments.insert(arguments.begin(),
                         {"skips", "--repo", m_repository.path(), "--format", "csv"});
        return crosshatch(arguments);
    }

    ScratchRepository m_repository;
    const std::string m_added = m_repository.commit({{"test_a.py", tests("'")}});
    const std::string m_formatted = m_repository.commit({{"test_a.py", tests("\"")}});
};

TEST_F(SkipsCommand, OneLineGivesOneSiteWithItsOriginOrItsBlame)
{
    EXPECT_THAT(skips({"test_a.py:3"}).out, AllOf(HasSubstr(m_added), Not(HasSubstr("test_b"))));
    EXPECT_THAT(skips({"test_a.py:3", "--blame"}).out, HasSubstr(m_formatted));
}

TEST_F(SkipsCommand, SitesAreFilteredAndSortedByTheirReach)
{
    importBundle("run", {{"cpu", {{"test_a.py::T::test_b", Outcome::XFail}}},
                         {"xpu", {{"test_a.py::T::test_b", Outcome::XFail}}}});

    const auto sorted = skips({"--run", "run", "--sort", "reach"}).out;

    EXPECT_THAT(sorted, AllOf(HasSubstr("T.test_b,,2,"), HasSubstr("T.test_a,slow,0,")));
    EXPECT_LT(sorted.find("T.test_b"), sorted.find("T.test_a"));
    EXPECT_THAT(skips({"--kind", "xfail"}).out, AllOf(HasSubstr("test_b"), Not(HasSubstr("slow"))));
}

TEST_F(SkipsCommand, AnUnknownPathIsAnError)
{
    const Finished finished = skips({"nowhere"});

    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr("nowhere: no such file or folder"));
}

} // namespace
} // namespace crosshatch
