#include "views/parts/source_view.h"

#include <gtest/gtest.h>

#include <QCoreApplication>
#include <QScrollBar>

namespace crosshatch {
namespace {

class SourceViewAtEnd : public testing::Test {
protected:
    SourceViewAtEnd()
    {
        const auto file = std::make_shared<SourceFile>(
            SourceFile{"a.py", std::string(60, '\n') + std::string(300, 'x') + "\nskip()\n"});
        m_view.resize(300, 300);
        m_view.show();
        m_view.showLocation({file, 0, 0, 62, 62});
    }

    void shrink()
    {
        m_view.resize(300, 200);
        QCoreApplication::processEvents();
    }

    SourceView m_view;
};

TEST_F(SourceViewAtEnd, KeepsTheLastLineInSightWhenItLosesRoom)
{
    shrink();

    EXPECT_TRUE(m_view.viewport()->rect().contains(m_view.cursorRect()));
}

TEST_F(SourceViewAtEnd, StaysWhereTheUserScrolledTo)
{
    m_view.verticalScrollBar()->triggerAction(QAbstractSlider::SliderToMinimum);

    shrink();

    EXPECT_EQ(m_view.verticalScrollBar()->value(), 0);
}

} // namespace
} // namespace crosshatch
