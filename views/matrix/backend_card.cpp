#include "views/matrix/backend_card.h"

#include "models/items/cell_text.h"
#include "models/items/qt_text.h"
#include "views/glyphs.h"
#include "views/theme.h"

#include <QPainter>

namespace crosshatch {
namespace {

constexpr int padding = 8;
constexpr int barHeight = 4;

} // namespace

BackendCard::BackendCard(const Matrix::ColumnView& column, bool compares, QWidget* parent)
    : QAbstractButton(parent), m_column(column.name), m_outcomes(column.outcomes)
{
    const auto red = redResultsIn(m_outcomes);
    const auto broken = column.changes[Change::Regression] + column.changes[Change::NewFailure];
    const auto unknown = column.changes[Change::NoBaseline];
    const auto missing = column.changes[Change::NotReported];
    m_alarming = compares ? broken + unknown : red;
    m_detail = shortNumber(resultsIn(m_outcomes));
    // Nothing newly broken is no good news if results never came, or cannot be compared.
    m_isInDoubt = compares && (!column.head || !column.base || missing > 0);
    m_headline = !compares      ? tr("%1 red").arg(numberForUser(red))
                 : !column.head ? tr("not reported")
                 : broken > 0   ? tr("%1 newly broken").arg(numberForUser(broken))
                 : unknown > 0  ? tr("%1 red, no baseline").arg(numberForUser(unknown))
                 : !column.base ? tr("no baseline")
                 : missing > 0  ? tr("%1 not reported").arg(numberForUser(missing))
                                : tr("nothing newly broken");

    setCheckable(true);
    setAttribute(Qt::WA_Hover);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setAccessibleName(toQt(m_column) + ": " + m_headline + ", "
                      + countedForUser(resultsIn(m_outcomes), "result"));
    QStringList lines{m_alarming == 0 ? tr("Show only this backend")
                      : compares      ? tr("Show only what this backend newly broke")
                                      : tr("Show only this backend's red cells")};
    lines << tr("Ctrl+click adds it to the others") << countsSummary(m_outcomes);
    setToolTip(lines.join('\n'));
}

QSize BackendCard::sizeHint() const
{
    const QFontMetrics bold(bolder(font()));
    return {std::max(bold.horizontalAdvance(toQt(m_column) + "   " + m_detail),
                     bold.horizontalAdvance(m_headline))
                + 2 * padding + 4,
            2 * fontMetrics().height() + barHeight + 2 * padding};
}

void BackendCard::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QColor highlight = palette().color(QPalette::Active, QPalette::Highlight);
    const bool lit = isChecked() || underMouse() || hasFocus();
    painter.setPen(QPen(lit ? highlight : palette().color(QPalette::Mid), isChecked() ? 2 : 1));
    painter.setBrush(mixed(palette().color(QPalette::Base), highlight, isChecked() ? 0.1F : 0));
    const qreal inset = isChecked() ? 1 : 0.5;
    painter.drawRoundedRect(QRectF(rect()).adjusted(inset, inset, -inset, -inset), 6, 6);

    QRect line(padding, padding - 3, width() - 2 * padding, fontMetrics().height());
    painter.setFont(bolder(font()));
    painter.setPen(palette().color(QPalette::Text));
    painter.drawText(line, Qt::AlignLeft | Qt::TextSingleLine, toQt(m_column));
    painter.setFont(font());
    painter.setPen(ink(Hue::Grey, palette()));
    painter.drawText(line, Qt::AlignRight, m_detail);
    line.translate(0, line.height() + 2);
    painter.setFont(m_alarming > 0 ? bolder(font()) : font());
    painter.setPen(ink(m_alarming > 0 ? Hue::Red
                       : m_isInDoubt  ? Hue::Amber
                                      : Hue::Grey,
                       palette()));
    painter.drawText(line, Qt::AlignLeft, m_headline);
    paintShares(painter, m_outcomes, QRectF(padding, line.bottom() + 4, line.width(), barHeight),
                palette());
}

} // namespace crosshatch
