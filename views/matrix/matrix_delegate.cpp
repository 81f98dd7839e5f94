#include "views/matrix/matrix_delegate.h"

#include "models/items/cell_text.h"
#include "models/items/matrix_model.h"
#include "models/items/qt_text.h"
#include "views/glyphs.h"
#include "views/theme.h"

#include <QAbstractItemView>
#include <QPainter>

namespace crosshatch {
namespace {

constexpr int cellPadding = 6;
constexpr qreal dimmedOpacity = 0.45;

struct CellLook {
    Outcome after = Outcome::Absent;
    /// Only where it differs.
    std::optional<Outcome> before;
    bool isSolid = false;
    QString words;
};

qreal glyphSide(const QFontMetrics& metrics)
{
    return metrics.height() * 0.68;
}

QRectF cellBox(const QRect& rect, bool isWide)
{
    return isWide ? QRectF(rect).adjusted(3, 2, -3, -2) : QRectF(rect).adjusted(1, 2, -1, -2);
}

void paintLook(QPainter& painter, const QStyleOptionViewItem& option, const CellLook& look,
               bool isWide)
{
    const QColor own = ink(hueOf(look.after), option.palette);
    const QColor foreground = look.isSolid ? option.palette.color(QPalette::Base) : own;
    QRectF room = cellBox(option.rect, isWide);
    if (look.after != Outcome::Pass && look.after != Outcome::Absent) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(look.isSolid ? own : tint(hueOf(look.after), option.palette));
        painter.drawRoundedRect(room, 4, 4);
    }

    const qreal side = glyphSide(option.fontMetrics);
    const qreal beforeSide = isWide ? side : side * 0.7;
    const qreal beforeWidth = !look.before ? 0 : beforeSide + (isWide ? side + 2 : 3);
    const qreal wordsWidth = option.fontMetrics.horizontalAdvance(look.words) + 4;
    const bool hasWords =
        !look.words.isEmpty() && beforeWidth + side + wordsWidth + 4 <= room.width();
    room.setLeft(isWide
                     ? room.left() + cellPadding
                     : room.center().x() - (beforeWidth + side + (hasWords ? wordsWidth : 0)) / 2);
    if (look.before) {
        paintGlyph(painter, *look.before, glyphSquare(room, beforeSide),
                   look.isSolid ? foreground : ink(hueOf(*look.before), option.palette));
        room.setLeft(room.left() + beforeWidth);
    }
    if (look.before && isWide) {
        const QPointF tip(room.left() - 5, room.center().y());
        painter.setPen(QPen(look.isSolid ? foreground : ink(Hue::Grey, option.palette), 1));
        painter.drawPolyline(QPolygonF({tip + QPointF(-3, -3), tip, tip + QPointF(-3, 3)}));
    }
    paintGlyph(painter, look.after, glyphSquare(room, side), foreground);
    if (hasWords) {
        painter.setPen(foreground);
        painter.drawText(room.adjusted(side + 4, 0, 0, 0), Qt::AlignVCenter, look.words);
    }
}

CellLook lookOfCell(const Matrix& matrix, CellAddress at, bool isWide)
{
    CellLook look{matrix.after(at).outcome, std::nullopt, isAlarming(matrix, at)};
    if (matrix.base() && matrix.before(at).outcome != look.after)
        look.before = matrix.before(at).outcome;
    if (isWide && (look.before || look.after != Outcome::Absent))
        look.words = toQt(nameOf(look.after));
    return look;
}

/// A group shows its worst outcome, and how many of its tests have it.
void paintTally(QPainter& painter, const QStyleOptionViewItem& option, const Tally& tally,
                bool isWide)
{
    const Outcome worst = tally.worst();
    const auto count = worstResultsIn(tally);
    const auto results = resultsIn(countsOf(tally));
    const auto share =
        shortNumber(count) + (isWide && count < results ? '/' + shortNumber(results) : QString());
    const bool fits = option.fontMetrics.horizontalAdvance(share) + 2 * option.fontMetrics.height()
                      < option.rect.width();
    const auto words = worst == Outcome::Absent ? QString() : fits ? share : shortNumber(count);
    paintLook(painter, option, {worst, std::nullopt, tally.alarming > 0, words}, isWide);
}

} // namespace

QColor selectionColour(const QPalette& palette)
{
    return mixed(palette.color(QPalette::Base),
                 palette.color(QPalette::Active, QPalette::Highlight), 0.22F);
}

MatrixDelegate::MatrixDelegate(const MatrixModel& model, QAbstractItemView& view)
    : QAbstractItemDelegate(&view), m_model(model), m_view(view)
{
}

void MatrixDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                           const QModelIndex& index) const
{
    const bool isWide = option.rect.width() >= sizeHint(option, index).width() - 1;
    painter->save();
    painter->setClipRect(option.rect);
    if (option.state.testFlag(QStyle::State_Selected))
        painter->fillRect(option.rect, selectionColour(option.palette));
    painter->setRenderHint(QPainter::Antialiasing);
    if (const auto at = m_model.cellAt(index)) {
        painter->setOpacity(m_model.kept().keeps(*at) ? 1 : dimmedOpacity);
        paintLook(*painter, option, lookOfCell(*m_model.matrix(), *at, isWide), isWide);
        painter->setOpacity(1);
        if (m_model.hasNote(*at))
            paintNoteMark(*painter, cellBox(option.rect, isWide), option.palette);
        if (m_model.isCollected(*at))
            paintBasketMark(*painter, cellBox(option.rect, isWide), option.palette);
    } else {
        const Tally& tally =
            m_model.groupAt(index.row())->tallies[static_cast<std::size_t>(index.column())];
        painter->setOpacity(tally.kept > 0 ? 1 : dimmedOpacity);
        paintTally(*painter, option, tally, isWide);
    }
    // Also without the focus, since the inspector still shows this cell.
    if (index == m_view.currentIndex()) {
        painter->setOpacity(1);
        painter->setPen(QPen(option.palette.color(QPalette::Active, QPalette::Highlight), 2));
        painter->setBrush(Qt::NoBrush);
        painter->drawRoundedRect(QRectF(option.rect).adjusted(1, 1, -1, -1), 4, 4);
    }
    painter->restore();
}

QSize MatrixDelegate::sizeHint(const QStyleOptionViewItem& option,
                               const QModelIndex& /*index*/) const
{
    const QFontMetrics& metrics = option.fontMetrics;
    const int glyphs = compares() ? metrics.height() * 5 / 2 : metrics.height();
    return {metrics.horizontalAdvance("absent") + glyphs + 3 * cellPadding, metrics.height() + 8};
}

int MatrixDelegate::narrowestWidth(const QFontMetrics& metrics) const
{
    return metrics.height() + (compares() ? 11 : 8);
}

bool MatrixDelegate::compares() const
{
    return m_model.matrix() && m_model.matrix()->base();
}

} // namespace crosshatch
