#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

class Columns : public StoreTest {
protected:
    const ReportedCases m_plain{{"test_a.py::T::test_a"}};
    const ReportedCases m_generated{{"test_a.py::TCPU::test_a_cpu"},
                                    {"test_a.py::TCUDA::test_a_cuda", Outcome::Fail}};
};

TEST_F(Columns, AFolderThatNamesABackendComesBeforeTheTestsOwnDevice)
{
    EXPECT_THAT(outcomesIn(*matrixOf({{"rocm", {m_generated[1]}}})),
                ElementsAre("test_a rocm fail"));
}

TEST_F(Columns, WithNoSuchFolderEachTestGoesToItsOwnDevice)
{
    EXPECT_THAT(outcomesIn(*matrixOf({{"reports", m_generated}})),
                ElementsAre("test_a cpu pass", "test_a cuda fail"));
}

TEST_F(Columns, AnUnknownBackendCountsIfTheClassesInsideAgree)
{
    EXPECT_THAT(outcomesIn(*matrixOf({{"acme", {{"test_a.py::TACME::test_a_acme"}}}})),
                ElementsAre("test_a acme pass"));
}

TEST_F(Columns, WithNoHintTheColumnIsDefault)
{
    EXPECT_THAT(outcomesIn(*matrixOf({{"nightly", m_plain}})), ElementsAre("test_a default pass"));
}

TEST_F(Columns, EqualReportsOfTwoDevicesBothCount)
{
    EXPECT_THAT(outcomesIn(*matrixOf({{"cpu", m_plain}, {"mps", m_plain}})),
                ElementsAre("test_a cpu pass", "test_a mps pass"));
}

TEST_F(Columns, AGivenDeviceOverridesEveryHint)
{
    const auto summary =
        importRuns(m_store, {{{writeBundle("bundle", {{"cpu", m_plain}})}, "", "cpu/dynamo"}})
            .front();

    EXPECT_THAT(summary.columns, ElementsAre(testing::Key("cpu/dynamo")));
}

} // namespace
} // namespace crosshatch
