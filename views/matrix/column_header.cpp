#include "views/matrix/column_header.h"

#include "models/items/cell_text.h"
#include "models/items/matrix_model.h"
#include "models/items/qt_text.h"
#include "views/glyphs.h"
#include "views/theme.h"

#include <QPainter>

namespace crosshatch {
namespace {

constexpr int titlePadding = 9;
constexpr int longestUprightLines = 9;

} // namespace

ColumnHeader::ColumnHeader(const MatrixModel& model, QWidget* parent)
    : QHeaderView(Qt::Horizontal, parent), m_model(model)
{
    setAccessibleName(tr("Devices"));
    setSectionResizeMode(Fixed);
    setSectionsClickable(true);
    setSectionsMovable(true);
    setMinimumSectionSize(1);
    viewport()->setBackgroundRole(QPalette::Base);
}

int ColumnHeader::flatWidth(int column) const
{
    const auto name = toQt(m_model.matrix()->columns()[static_cast<std::size_t>(column)].name);
    return QFontMetrics(bolder(font())).horizontalAdvance(name + " ↓") + titlePadding + 2;
}

QSize ColumnHeader::sizeHint() const
{
    const int line = fontMetrics().height();
    int title = line;
    for (int column = 0; m_upright && column < m_model.columnCount(); ++column) {
        if (!isSectionHidden(column))
            title = std::clamp(flatWidth(column) - titlePadding, title, longestUprightLines * line);
    }
    return {0, title + line + 10};
}

void ColumnHeader::paintSection(QPainter* painter, const QRect& rect, int column) const
{
    painter->fillRect(rect, palette().base());
    painter->setPen(palette().color(QPalette::Mid));
    painter->drawLine(rect.bottomLeft(), rect.bottomRight());
    const int line = fontMetrics().height();
    paintCounts(*painter, QRect(rect.left(), rect.bottom() - line - 3, rect.width(), line), column);

    QRect room = rect.adjusted(titlePadding, 4, 0, -line - 4);
    if (m_upright) {
        painter->translate(rect.left(), room.bottom());
        painter->rotate(-90);
        room = QRect(0, 0, room.height(), rect.width());
    }
    painter->setFont(bolder(font()));
    painter->setPen(palette().color(QPalette::Text));
    painter->drawText(
        room, Qt::AlignVCenter | Qt::TextSingleLine,
        painter->fontMetrics().elidedText(titleOf(column), Qt::ElideMiddle, room.width()));
}

QString ColumnHeader::titleOf(int column) const
{
    const RowArrangement& arrangement = m_model.arrangement();
    const auto number = static_cast<std::uint32_t>(column);
    const char* arrow = arrangement.sortColumn != number ? "" : arrangement.reversed ? " ↑" : " ↓";
    return toQt(m_model.matrix()->columns()[number].name) + arrow;
}

/// The red cells, and where there is room the silenced ones.
void ColumnHeader::paintCounts(QPainter& painter, QRect line, int column) const
{
    const OutcomeCounts& counts =
        m_model.matrix()->columns()[static_cast<std::size_t>(column)].outcomes;
    const auto red = redResultsIn(counts);
    painter.setFont(scaled(font(), m_upright ? 0.8 : 0.9));
    if (m_upright) {
        painter.setPen(ink(red > 0 ? Hue::Red : Hue::Grey, palette()));
        painter.drawText(line, Qt::AlignCenter, shortNumber(red));
        return;
    }
    line.setLeft(line.left() + titlePadding);
    const int side = line.height() * 3 / 5;
    for (const auto& [outcome, count] :
         {std::pair(Outcome::Fail, red),
          {Outcome::Skip, counts[Outcome::Skip] + counts[Outcome::XFail]}}) {
        const auto text = shortNumber(count);
        const int width = side + 3 + painter.fontMetrics().horizontalAdvance(text);
        if (width > line.width())
            return;
        const QColor colour = ink(count > 0 ? hueOf(outcome) : Hue::Grey, palette());
        paintGlyph(painter, outcome, glyphSquare(line, side), colour);
        painter.setPen(colour);
        painter.drawText(line.adjusted(side + 3, 0, 0, 0), Qt::AlignVCenter, text);
        line.setLeft(line.left() + width + 6);
    }
}

} // namespace crosshatch
