#include "views/parts/highlighters.h"

#include "views/parts/layouts.h"
#include "views/theme.h"

#include <QRegularExpression>
#include <QSyntaxHighlighter>

namespace crosshatch {
namespace {

constexpr qsizetype longestColouredLine = 2000;

/// The first of its pattern's groups that matches gives a stretch the hue at that group's place.
class GroupHighlighter : public QSyntaxHighlighter {
public:
    GroupHighlighter(QPlainTextEdit& editor, const char* pattern, std::vector<Hue> hues)
        : QSyntaxHighlighter(editor.document()),
          m_editor(editor),
          m_pattern(pattern),
          m_hues(std::move(hues))
    {
        editor.setReadOnly(true);
        editor.setLineWrapMode(QPlainTextEdit::NoWrap);
        editor.setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
        editor.setFont(codeFont());
        editor.setTabChangesFocus(true);
        editor.installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() == QEvent::PaletteChange)
            rehighlight();
        return false;
    }
    void highlightBlock(const QString& line) override
    {
        for (const auto& match : m_pattern.globalMatch(line.left(longestColouredLine))) {
            const Hue hue = m_hues[static_cast<std::size_t>(match.lastCapturedIndex() - 1)];
            setFormat(static_cast<int>(match.capturedStart()),
                      static_cast<int>(match.capturedLength()), ink(hue, m_editor.palette()));
        }
    }

private:
    const QPlainTextEdit& m_editor;
    QRegularExpression m_pattern;
    std::vector<Hue> m_hues;
};

} // namespace

void showAsPython(QPlainTextEdit& editor)
{
    new GroupHighlighter(editor,
                         R"((#.*)|("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|(^\s*@[\w.]+))"
                         R"(|\b(and|as|class|def|elif|else|for|from|if|import|in|is|lambda|not|or)"
                         R"(|raise|return|with|True|False|None)\b)",
                         {Hue::Grey, Hue::Green, Hue::Purple, Hue::Blue});
}

QPlainTextEdit* diffViewOf(const char* name, const QString& title)
{
    auto* view = withName(new QPlainTextEdit, name, title);
    new GroupHighlighter(*view,
                         R"(^(?:((?:diff --git|--- "?a/|\+\+\+ "?b/).*)|(@@.*)|(\+.*)|(-.*)))",
                         {Hue::Grey, Hue::Blue, Hue::Green, Hue::Red});
    return view;
}

QPlainTextEdit* tracebackViewOf(const char* name, const QString& title)
{
    auto* view = withName(new QPlainTextEdit, name, title);
    new GroupHighlighter(*view, R"(^(?:(\s*File ".*|── .*)|(E\s.*|[\w.]*(?:Error|Exception)\b.*)))",
                         {Hue::Grey, Hue::Red});
    view->setLineWrapMode(QPlainTextEdit::WidgetWidth);
    return view;
}

QPlainTextEdit* linesViewOf(const char* name, const QString& title)
{
    auto* view = withName(new QPlainTextEdit, name, title);
    new GroupHighlighter(*view, R"(^(── .*))", {Hue::Grey});
    return view;
}

} // namespace crosshatch
