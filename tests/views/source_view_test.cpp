#include "views/parts/source_view.h"
#include "views/theme.h"

#include <gtest/gtest.h>

#include <QCoreApplication>
#include <QScrollBar>
#include <QTextBlock>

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

TEST(SourceColours, MakeAStringOfADocstringThatStartsAboveWhatIsShown)
{
    const auto text = "x = '\"\"\"'  # '''\n\"\"\"\n" + std::string(300, '\n')
                      + "if it is # so\n\"\"\"\nif x: pass\n";
    SourceView view;
    view.showLocation({std::make_shared<SourceFile>(SourceFile{"a.py", text}), 0, 0, 303, 303});
    QCoreApplication::processEvents();
    const auto firstColourOf = [&](int line) {
        const QTextBlock block =
            view.document()->findBlockByNumber(line - static_cast<int>(view.firstLine()));
        const auto first = block.layout()->formats().value(0);
        return std::pair(first.length, first.format.foreground().color());
    };

    EXPECT_EQ(firstColourOf(303), std::pair(13, ink(Hue::Green, view.palette())));
    EXPECT_EQ(firstColourOf(305), std::pair(2, ink(Hue::Blue, view.palette())));
}

} // namespace
} // namespace crosshatch
