#include "views/parts/traceback_view.h"

#include "models/domain/text.h"
#include "models/items/cell_text.h"
#include "models/items/qt_text.h"
#include "models/triage/failures/failure_text.h"
#include "views/intents.h"
#include "views/parts/highlighters.h"

#include <QContextMenuEvent>
#include <QKeyEvent>
#include <QMenu>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>

#include <algorithm>
#include <utility>

namespace crosshatch {
namespace {

/// No more than leaves the test's frame in sight.
QString startOfError(std::string_view message)
{
    constexpr qsizetype mostLines = 5;
    constexpr qsizetype mostCharacters = 280;
    const auto lines = toQt(errorInMessage(message)).remove('\r').split('\n', Qt::SkipEmptyParts);
    const auto text = lines.mid(0, mostLines).join('\n');
    return text.left(mostCharacters)
           + (lines.size() > mostLines || text.size() > mostCharacters ? " …" : "");
}

} // namespace

TracebackView::TracebackView(Intents& intents) : m_intents(intents)
{
    setObjectName("traceback");
    setAccessibleName(tr("Traceback"));
    showByLine(*this, [this](int number) {
        QTextCharFormat format;
        if (number >= std::ssize(m_lines))
            return format;
        const Line& line = m_lines[static_cast<std::size_t>(number)];
        if (line.hue)
            format.setForeground(ink(*line.hue, palette()));
        format.setFontWeight(line.isBold ? QFont::Bold : QFont::Normal);
        format.setFontUnderline(line.frame.has_value());
        return format;
    });
    setLineWrapMode(WidgetWidth);
    viewport()->setMouseTracking(true);
}

void TracebackView::showText(const QString& text)
{
    m_attempts.clear();
    m_lines.clear();
    setPlainText(text);
}

void TracebackView::showAttempts(std::vector<AttemptDetail> attempts, const std::string& testName)
{
    m_attempts = std::move(attempts);
    m_testName = testName;
    m_openFolds.clear();
    layOut();
}

void TracebackView::contextMenuEvent(QContextMenuEvent* event)
{
    QMenu* menu = createStandardContextMenu();
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addSeparator();
    menu->addAction(
            tr("Copy the &Whole Traceback"), this,
            [this] { Q_EMIT m_intents.copy(attemptsText(m_attempts), tr("the traceback")); })
        ->setEnabled(!m_attempts.empty());
    menu->popup(event->globalPos());
}

void TracebackView::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        activate(textCursor());
    else
        QPlainTextEdit::keyPressEvent(event);
}

void TracebackView::mouseMoveEvent(QMouseEvent* event)
{
    QPlainTextEdit::mouseMoveEvent(event);
    const Line* line = lineAt(cursorForPosition(event->pos()));
    viewport()->setCursor(line && (line->frame || line->fold) ? Qt::PointingHandCursor
                                                              : Qt::IBeamCursor);
    viewport()->setToolTip(line && line->frame ? plainToolTip(toQt(line->frame->path)) : QString());
}

void TracebackView::mouseReleaseEvent(QMouseEvent* event)
{
    QPlainTextEdit::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton && !textCursor().hasSelection())
        activate(cursorForPosition(event->pos()));
}

void TracebackView::layOut()
{
    m_lines.clear();
    m_foldCount = 0;
    for (std::size_t number = 1; const AttemptDetail& attempt : m_attempts) {
        if (m_attempts.size() > 1)
            addText(tr("── attempt %1 of %2").arg(number++).arg(m_attempts.size()), Hue::Grey);
        addAttempt(attempt);
    }
    QStringList texts;
    for (const Line& line : m_lines)
        texts << line.text;
    setPlainText(texts.join('\n'));
}

void TracebackView::addAttempt(const AttemptDetail& attempt)
{
    const auto error = startOfError(attempt.message);
    const auto parts = splitTraceback(attempt.traceback, m_testName);
    if (!error.isEmpty()
        && !trimmed(attempt.traceback).starts_with(firstLine(trimmed(attempt.message))))
        addText(error + '\n', isRed(attempt.outcome) ? std::optional(Hue::Red) : std::nullopt);

    for (auto first = parts.begin(); first != parts.end();) {
        const auto end = std::find_if(first, parts.end(), [](const TracebackPart& part) {
            return part.role != TracebackPart::Role::Runner;
        });
        if (end == first) {
            addPart(*first++);
            continue;
        }
        const int fold = m_foldCount++;
        const bool isOpen = m_openFolds.contains(fold);
        const auto frames = countedForUser(static_cast<std::size_t>(end - first), "frame");
        m_lines.push_back({tr("%1 %2 of runners and wrappers").arg(isOpen ? "▾" : "▸", frames),
                           Hue::Grey,
                           false,
                           {},
                           fold});
        for (; isOpen && first != end; ++first)
            addPart(*first);
        first = end;
    }
    // Most runners repeat the message at the end of the traceback.
    const auto lines = split(errorInMessage(attempt.message), "\r\n");
    const auto isRepeated = [&](std::string_view line) {
        return contains(attempt.traceback, trimmed(line));
    };
    if (!lines.empty() && error != toQt(trimmed(attempt.message))
        && !(isRepeated(lines.front()) && isRepeated(lines.back())))
        addText(toQt(attempt.message), {});
    if (!m_lines.empty() && !m_lines.back().text.isEmpty())
        addText({}, {});
    addText(attemptCaption(attempt) + '\n', Hue::Grey);
}

void TracebackView::addPart(const TracebackPart& part)
{
    constexpr std::size_t longestMarkedLine = 66;
    using enum TracebackPart::Role;
    if (part.role != Text) {
        addText(toQt(labelOfFrame(part.frame)).simplified(),
                part.role == Runner ? Hue::Grey : Hue::Blue);
        m_lines.back().isBold = part.role == Test;
        m_lines.back().frame = part.frame;
    }
    for (const std::string& line : part.lines) {
        // Markers under a line that wraps point at nothing.
        if (line.size() > longestMarkedLine && line.find_first_not_of(" ^~") == line.npos)
            continue;
        const bool isError = line.starts_with("E ") || !exceptionOf(line).empty();
        addText(toQt(line), isError ? std::optional(Hue::Red) : std::nullopt);
    }
}

void TracebackView::addText(const QString& text, std::optional<Hue> hue)
{
    // All that starts a block in a document.
    static const QRegularExpression lineEnd("\r\n|[\r\n\\x{2029}\\x{fdd0}\\x{fdd1}]");
    for (const QString& line : text.split(lineEnd))
        m_lines.push_back({line, hue});
}

const TracebackView::Line* TracebackView::lineAt(const QTextCursor& cursor) const
{
    const int number = cursor.blockNumber();
    return number < std::ssize(m_lines) ? &m_lines[static_cast<std::size_t>(number)] : nullptr;
}

void TracebackView::activate(const QTextCursor& cursor)
{
    const Line* line = lineAt(cursor);
    if (line && line->frame)
        return Q_EMIT m_intents.showFrame(*line->frame);
    if (!line || !line->fold)
        return;
    const int block = cursor.blockNumber();
    const int scroll = verticalScrollBar()->value();
    if (m_openFolds.erase(*line->fold) == 0)
        m_openFolds.insert(*line->fold);
    layOut();
    setTextCursor(QTextCursor(document()->findBlockByNumber(block)));
    verticalScrollBar()->setValue(scroll);
}

} // namespace crosshatch
