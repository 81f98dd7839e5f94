#include "views/source_view.h"

#include "models/items/qt_text.h"
#include "views/highlighters.h"
#include "views/theme.h"

#include <QPainter>
#include <QScrollBar>
#include <QTextBlock>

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

} // namespace

SourceView::SourceView(QWidget* parent) : QPlainTextEdit(parent), m_gutter(new QWidget(this))
{
    setObjectName("source");
    setAccessibleName(tr("Source"));
    showAsPython(*this);
    m_gutter->installEventFilter(this);
    connect(this, &SourceView::updateRequest, m_gutter, [this] { m_gutter->update(); });
}

void SourceView::showLocation(const Location& location)
{
    m_firstLine = location.line > linesAround ? location.line - linesAround : 1;
    setPlainText(linesOf(location.file->text, m_firstLine, location.lastLine + linesAround));
    placeGutter();

    QList<QTextEdit::ExtraSelection> marks;
    for (auto line = location.line; line <= location.lastLine; ++line) {
        QTextEdit::ExtraSelection mark{
            QTextCursor(document()->findBlockByNumber(static_cast<int>(line - m_firstLine))), {}};
        mark.format.setBackground(mixed(palette().color(QPalette::Base), QColor(0xffc933), 0.28F));
        mark.format.setProperty(QTextFormat::FullWidthSelection, true);
        marks << mark;
    }
    setExtraSelections(marks);
    setTextCursor(marks.front().cursor);
    verticalScrollBar()->setValue(static_cast<int>(location.line - m_firstLine) - linesShownAbove);
}

void SourceView::resizeEvent(QResizeEvent* event)
{
    QPlainTextEdit::resizeEvent(event);
    placeGutter();
}

bool SourceView::eventFilter(QObject* watched, QEvent* event)
{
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
        painter.drawText(QRectF(0, top, m_gutter->width() - 6, fontMetrics().height()),
                         Qt::AlignRight, QString::number(m_firstLine + block.blockNumber()));
    }
}

void SourceView::placeGutter()
{
    const int width =
        fontMetrics().horizontalAdvance(QString::number(m_firstLine + blockCount())) + 14;
    if (viewportMargins().left() != width)
        setViewportMargins(width, 0, 0, 0);
    m_gutter->setGeometry(contentsRect().left(), contentsRect().top(), width, viewport()->height());
}

} // namespace crosshatch
