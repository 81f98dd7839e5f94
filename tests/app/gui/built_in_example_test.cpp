#include "app/gui/state/built_in_example.h"
#include "tests/app/gui/window_test.h"

#include <QFrame>
#include <QPushButton>

namespace crosshatch {
namespace {

using BuiltInExample = WindowTest;

TEST_F(BuiltInExample, IsLabelledAndLeavesTheUsersStoreAlone)
{
    m_window->openExample();

    ASSERT_TRUE(shows("backendSummary", "regression"));
    trigger("showAll");
    ASSERT_TRUE(showsRows(43));
    EXPECT_EQ(m_window->windowTitle().toStdString(), "Example — Crosshatch");
    EXPECT_TRUE(shows("noticeText", "made up"));
    clickBackend("xpu");
    EXPECT_TRUE(showsRows(5));
    EXPECT_FALSE(std::filesystem::exists(m_store));
}

TEST_F(BuiltInExample, LeadsToARecordedSuiteAndItsTrial)
{
    const auto takeOffer = [&] {
        part<QFrame>("exampleNotice").findChild<QPushButton*>("offer")->click();
    };
    m_window->openExample();
    ASSERT_TRUE(shows("backendSummary", "regression"));

    takeOffer();
    ASSERT_TRUE(shows("noticeText", "under the recorder"));
    trigger("showAll");
    ASSERT_TRUE(showsRows(7));
    const Matrix& matrix = *matrixPage().model().matrix();
    // Only the recorder tells a lenient mark's xpass from a pass.
    EXPECT_EQ(matrix.after(cellNamed(matrix, "test_unique", "numpy")).outcome, Outcome::XPass);

    takeOffer();
    EXPECT_TRUE(shows("conclusion", "4 freed, 3 still-fails"));
    EXPECT_TRUE(shows("freeingSummary", "frees 4 cells"));
    EXPECT_FALSE(std::filesystem::exists(m_store));
}

TEST_F(BuiltInExample, AQuestionThatWasCalledOffDoesNotStopTheNext)
{
    const OpenedResults opened = openResults(builtInExample().recorded, {}, {});
    const Matrix& matrix = *opened.matrix;
    std::stop_source first;
    opened.sources->explain(matrix, cellNamed(matrix, "test_median", "numpy"), first.get_token());
    first.request_stop();

    EXPECT_THAT(opened.sources->explain(matrix, cellNamed(matrix, "test_median", "jax")).causes,
                Not(IsEmpty()));
}

TEST_F(BuiltInExample, HasEveryOutcomeAndACommitBehindEverySkip)
{
    const OpenedResults opened = openResults(builtInExample().change, {}, {});
    const Matrix& matrix = *opened.matrix;

    std::set<Outcome> outcomes;
    for (CellAddress at; at.row < matrix.rowCount(); ++at.row) {
        for (at.column = 0; at.column < matrix.columnCount(); ++at.column) {
            outcomes.insert(matrix.after(at).outcome);
            if (!hasCause(matrix.after(at).outcome))
                continue;
            Explanation explanation = opened.sources->explain(matrix, at);
            opened.sources->addOrigins(explanation);
            ASSERT_THAT(explanation.causes, Not(IsEmpty())) << explanation.unresolved;
            EXPECT_EQ(explanation.causes[0].origin.certainty, Origin::Certainty::Exact);
            EXPECT_THAT(explanation.causes[0].origin.commit.subject, Not(HasSubstr("Format")));
        }
    }
    EXPECT_EQ(outcomes.size(), outcomeNames.size());
    EXPECT_THAT(opened.warnings, IsEmpty());
}

} // namespace
} // namespace crosshatch
