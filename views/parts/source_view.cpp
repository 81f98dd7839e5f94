#include "views/parts/source_view.h"

#include "models/items/qt_text.h"
#include "views/parts/highlighters.h"
#include "views/theme.h"

#include <QPainter>
#include <QScrollBar>
#include <QTextBlock>
#include <QToolTip>

namespace crosshatch {
namespace {

/// Laying out all of a file of 25,000 lines would hold the window up.
constexpr std::uint32_t linesAround = 200;
constexpr int linesShownAbove = 6;

QString linesOf(std::string_view text, std::uint32_t first, std::uint32_t last)
{
    QStringList lines;
    for (std::uint32_t number = 1; number <= last && !text.empty(); ++number) {
        const auto line = text.substr(0, text.find('\n'));
        if (number >= first)
            lines << toQt(line).remove('\r').replace(QChar::ParagraphSeparator, ' ');
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    return lines.join('\n');
}

std::string_view firstLinesOf(std::string_view text, std::uint32_t count)
{
    std::size_t end = 0;
    for (; count > 0 && end < text.size(); --count)
        end = std::min(text.find('\n', end), text.size() - 1) + 1;
    return text.substr(0, end);
}

} // namespace

SourceView::SourceView() : m_gutter(new QWidget(this))
{
    setObjectName("source");
    setAccessibleName(tr("Source"));
    showAsPython(*this, [this] {
        return m_location.file ? firstLinesOf(m_location.file->text, m_firstLine - 1) : "";
    });
    m_gutter->installEventFilter(this);
    connect(this, &SourceView::updateRequest, m_gutter, [this] { m_gutter->update(); });
    // A scroll bar that appears later would hide a place at the end of the file.
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this, [this] {
        if (m_wantedTop)
            verticalScrollBar()->setValue(*m_wantedTop);
    });
    const auto letGo = [this] { m_wantedTop.reset(); };
    connect(verticalScrollBar(), &QScrollBar::actionTriggered, this, letGo);
    connect(this, &SourceView::cursorPositionChanged, this, letGo);
}

void SourceView::showLocation(const Location& location)
{
    m_location = location;
    m_firstLine = location.line > linesAround ? location.line - linesAround : 1;
    setPlainText(linesOf(location.file->text, m_firstLine,
                         std::min(location.lastLine, location.line + linesAround) + linesAround));
    setPlaceholderText(tr("This file is empty: it is a site by being there."));
    showMargins(0, {});
    markLines();
    const auto block = static_cast<int>(std::max(location.line, m_firstLine) - m_firstLine);
    setTextCursor(QTextCursor(document()->findBlockByNumber(std::min(block, blockCount() - 1))));
    m_wantedTop = block - linesShownAbove;
    verticalScrollBar()->setValue(*m_wantedTop);
}

void SourceView::showMargins(std::uint32_t firstLine, const QStringList& margins)
{
    m_firstMargin = firstLine;
    m_margins = margins;
    placeGutter();
    m_gutter->update();
}

void SourceView::markLines()
{
    QList<QTextEdit::ExtraSelection> marks;
    for (auto line = std::max(m_location.line, 1U);
         line <= std::min(m_location.lastLine, lastLine()); ++line) {
        QTextEdit::ExtraSelection mark{
            QTextCursor(document()->findBlockByNumber(static_cast<int>(line - m_firstLine))), {}};
        mark.format.setBackground(mixed(palette().color(QPalette::Base), QColor(0xffc933), 0.2F));
        mark.format.setProperty(QTextFormat::FullWidthSelection, true);
        marks << mark;
    }
    setExtraSelections(marks);
}

QString SourceView::marginOf(const QTextBlock& block) const
{
    return m_margins.value(static_cast<qsizetype>(m_firstLine) + block.blockNumber()
                           - m_firstMargin);
}

void SourceView::changeEvent(QEvent* event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        markLines();
}

void SourceView::resizeEvent(QResizeEvent* event)
{
    QPlainTextEdit::resizeEvent(event);
    placeGutter();
}

bool SourceView::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == m_gutter && event->type() == QEvent::ToolTip && !m_margins.isEmpty()) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(),
                           plainToolTip(marginOf(cursorForPosition({0, help->y()}).block())));
        return true;
    }
    if (watched != m_gutter || event->type() != QEvent::Paint)
        return QPlainTextEdit::eventFilter(watched, event);
    paintLineNumbers();
    return true;
}

void SourceView::paintLineNumbers()
{
    QPainter painter(m_gutter);
    painter.fillRect(m_gutter->rect(), palette().alternateBase());
    painter.setPen(ink(Hue::Grey, palette()));
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const qreal top = blockBoundingGeometry(block).translated(contentOffset()).top();
        if (top > m_gutter->height())
            break;
        const QRectF line(4, top, m_gutter->width() - 10, fontMetrics().height());
        const auto number = QString::number(m_firstLine + block.blockNumber());
        painter.drawText(line, Qt::AlignRight, number);
        if (block == firstVisibleBlock() || marginOf(block) != marginOf(block.previous())) {
            const int room = m_gutter->width() - fontMetrics().horizontalAdvance(number) - 18;
            painter.drawText(line, Qt::TextSingleLine,
                             fontMetrics().elidedText(marginOf(block), Qt::ElideRight, room));
        }
    }
}

void SourceView::placeGutter()
{
    const int forMargins =
        std::min(fontMetrics().horizontalAdvance('0') * 34, contentsRect().width() * 2 / 5);
    const int width = fontMetrics().horizontalAdvance(QString::number(lastLine())) + 14
                      + (m_margins.isEmpty() ? 0 : forMargins);
    if (viewportMargins().left() != width)
        setViewportMargins(width, 0, 0, 0);
    m_gutter->setGeometry(contentsRect().left(), contentsRect().top(), width, viewport()->height());
}

} // namespace crosshatch
