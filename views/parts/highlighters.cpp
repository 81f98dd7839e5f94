#include "views/parts/highlighters.h"

#include "views/parts/layouts.h"
#include "views/theme.h"

#include <QRegularExpression>
#include <QSyntaxHighlighter>

#include <algorithm>
#include <utility>

namespace crosshatch {
namespace {

constexpr qsizetype longestColouredLine = 2000;

class CodeHighlighter : public QSyntaxHighlighter {
public:
    explicit CodeHighlighter(QPlainTextEdit& editor)
        : QSyntaxHighlighter(editor.document()), m_editor(editor)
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
    void colour(qsizetype start, qsizetype end, Hue hue)
    {
        setFormat(static_cast<int>(start), static_cast<int>(end - start),
                  ink(hue, m_editor.palette()));
    }

private:
    const QPlainTextEdit& m_editor;
};

/// The first of its pattern's groups that matches gives a stretch the hue at that group's place.
class GroupHighlighter : public CodeHighlighter {
public:
    GroupHighlighter(QPlainTextEdit& editor, const char* pattern, std::vector<Hue> hues)
        : CodeHighlighter(editor), m_pattern(pattern), m_hues(std::move(hues))
    {
    }

protected:
    void highlightBlock(const QString& line) override
    {
        for (const auto& match : m_pattern.globalMatch(line.left(longestColouredLine)))
            colour(match.capturedStart(), match.capturedEnd(),
                   m_hues[static_cast<std::size_t>(match.lastCapturedIndex() - 1)]);
    }

private:
    QRegularExpression m_pattern;
    std::vector<Hue> m_hues;
};

class LineHighlighter : public CodeHighlighter {
public:
    LineHighlighter(QPlainTextEdit& editor, std::function<QTextCharFormat(int)> formatOf)
        : CodeHighlighter(editor), m_formatOf(std::move(formatOf))
    {
    }

protected:
    void highlightBlock(const QString& line) override
    {
        setFormat(0, static_cast<int>(line.size()), m_formatOf(currentBlock().blockNumber()));
    }

private:
    std::function<QTextCharFormat(int)> m_formatOf;
};

/// Calls `visit` with the bounds and hue of each string and comment. `open` is the quote character
/// of the triple-quoted string that the text starts in, or zero. Returns the same for its end.
template <typename Text, typename Visit>
int scanPython(const Text& text, int open, Visit visit)
{
    const qsizetype size = text.size();
    const auto codeAt = [&](qsizetype at) { return at < size ? int{text[at].unicode()} : 0; };
    const auto isTriple = [&](qsizetype at) {
        return codeAt(at + 1) == codeAt(at) && codeAt(at + 2) == codeAt(at);
    };
    for (qsizetype at = 0; at < size;) {
        const qsizetype start = at;
        const int first = open != 0 ? open : codeAt(at++);
        if (first != '#' && first != '"' && first != '\'')
            continue;
        if (open == 0 && first != '#' && isTriple(start)) {
            open = first;
            at += 2;
        }
        const auto endsAt = [&](qsizetype place) {
            return open != 0 ? codeAt(place) == open && isTriple(place)
                             : codeAt(place) == '\n' || (first != '#' && codeAt(place) == first);
        };
        while (at < size && !endsAt(at))
            at += first != '#' && codeAt(at) == '\\' ? 2 : 1;
        if (at < size)
            at += std::exchange(open, 0) != 0 ? 3 : 1;
        visit(start, std::min(at, size), first == '#' ? Hue::Grey : Hue::Green);
    }
    return open;
}

class PythonHighlighter : public GroupHighlighter {
public:
    PythonHighlighter(QPlainTextEdit& editor, std::function<std::string_view()> textAbove)
        : GroupHighlighter(editor,
                           R"((^\s*@[\w.]+)|\b(and|as|class|def|elif|else|for|from|if|import|in|is)"
                           R"(|lambda|not|or|raise|return|with|True|False|None)\b)",
                           {Hue::Purple, Hue::Blue}),
          m_textAbove(std::move(textAbove))
    {
    }

protected:
    void highlightBlock(const QString& line) override
    {
        GroupHighlighter::highlightBlock(line);
        int open = std::max(previousBlockState(), 0);
        if (const auto above = currentBlock().blockNumber() == 0 ? m_textAbove() : "";
            !above.empty())
            open = scanPython(QLatin1String(above.data(), std::ssize(above)), 0, [](auto...) {});
        setCurrentBlockState(
            scanPython(line, open, [this](qsizetype start, qsizetype end, Hue hue) {
                colour(start, end, hue);
            }));
    }

private:
    std::function<std::string_view()> m_textAbove;
};

} // namespace

void showAsPython(QPlainTextEdit& editor, std::function<std::string_view()> textAbove)
{
    new PythonHighlighter(editor, std::move(textAbove));
}

void showByLine(QPlainTextEdit& editor, std::function<QTextCharFormat(int)> formatOf)
{
    new LineHighlighter(editor, std::move(formatOf));
}

QPlainTextEdit* diffViewOf(const char* name, const QString& title)
{
    auto* view = withName(new QPlainTextEdit, name, title);
    new GroupHighlighter(*view,
                         R"(^(?:((?:diff --git|--- "?a/|\+\+\+ "?b/).*)|(@@.*)|(\+.*)|(-.*)))",
                         {Hue::Grey, Hue::Blue, Hue::Green, Hue::Red});
    return view;
}

QPlainTextEdit* linesViewOf(const char* name, const QString& title)
{
    auto* view = withName(new QPlainTextEdit, name, title);
    new GroupHighlighter(*view, R"(^(── .*))", {Hue::Grey});
    return view;
}

} // namespace crosshatch
