#include "views/matrix_delegate.h"

#include "models/domain/text.h"
#include "models/items/matrix_model.h"
#include "models/items/qt_text.h"
#include "views/glyphs.h"
#include "views/theme.h"

#include <QAbstractItemView>
#include <QPainter>

namespace crosshatch {
namespace {

constexpr int cellPadding = 8;
constexpr qreal dimmedOpacity = 0.4;

/// The name, and in the room that is left its class and file.
void paintTest(QPainter& painter, const QStyleOptionViewItem& option, const TestCatalog& catalog,
               TestId test)
{
    const QFontMetrics& metrics = option.fontMetrics;
    QRect room = option.rect.adjusted(cellPadding, 0, -cellPadding, 0);
    const auto name = metrics.elidedText(toQt(catalog.name(test)), Qt::ElideMiddle, room.width());
    painter.setPen(option.palette.color(QPalette::Text));
    painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine, name);

    room.setLeft(room.left() + metrics.horizontalAdvance(name) + 2 * cellPadding);
    const TestGroup group = catalog.group(catalog.groupOf(test));
    for (const auto file : {group.file, afterLast(group.file, '/'), std::string_view()}) {
        auto place = toQt(testLabel({file, group.suites, ""}, group.className));
        if (metrics.horizontalAdvance(place) > room.width() && !file.empty())
            continue;
        painter.setPen(ink(Hue::Grey, option.palette));
        if (room.width() > 6 * cellPadding)
            painter.drawText(room, Qt::AlignVCenter | Qt::AlignRight | Qt::TextSingleLine,
                             metrics.elidedText(place, Qt::ElideRight, room.width()));
        return;
    }
}

/// A cell that changed shows its old glyph first. One that was newly broken is solid.
void paintCell(QPainter& painter, const QStyleOptionViewItem& option, const Matrix& matrix,
               CellAddress at)
{
    const Outcome after = matrix.after(at).outcome;
    const Outcome before = matrix.before(at).outcome;
    const bool solid = matrix.base() ? isNewlyBroken(matrix.change(at)) : isRed(after);
    const QColor own = ink(hueOf(after), option.palette);
    const QColor foreground = solid ? option.palette.color(QPalette::Base) : own;
    QRectF room = QRectF(option.rect).adjusted(3, 2, -3, -2);
    if (after != Outcome::Pass && after != Outcome::Absent) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(solid ? own : tint(hueOf(after), option.palette));
        painter.drawRoundedRect(room, 4, 4);
    }

    const qreal side = option.fontMetrics.height() * 0.68;
    room.setLeft(room.left() + cellPadding - 1);
    if (matrix.base() && before != after) {
        paintGlyph(painter, before, glyphSquare(room, side),
                   solid ? foreground : ink(hueOf(before), option.palette));
        room.setLeft(room.left() + side + 3);
        const QPointF tip(room.left() + side * 0.45, room.center().y());
        painter.setPen(QPen(solid ? foreground : ink(Hue::Grey, option.palette), 1));
        painter.drawPolyline(QPolygonF({tip + QPointF(-3, -3), tip, tip + QPointF(-3, 3)}));
        room.setLeft(tip.x() + 5);
    }
    paintGlyph(painter, after, glyphSquare(room, side), foreground);
    room.setLeft(room.left() + side + 5);
    if (after != Outcome::Absent || before != Outcome::Absent) {
        painter.setPen(foreground);
        painter.drawText(room, Qt::AlignVCenter, toQt(nameOf(after)));
    }
}

} // namespace

MatrixDelegate::MatrixDelegate(const MatrixModel& model, QAbstractItemView& view)
    : QAbstractItemDelegate(&view), m_model(model), m_view(view)
{
}

void MatrixDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                           const QModelIndex& index) const
{
    const Matrix& matrix = *m_model.matrix();
    const CellAddress at = m_model.cellAt(index);
    const QColor highlight = option.palette.color(QPalette::Active, QPalette::Highlight);
    painter->save();
    painter->setClipRect(option.rect);
    if (option.state.testFlag(QStyle::State_Selected))
        painter->fillRect(option.rect,
                          mixed(option.palette.color(QPalette::Base), highlight, 0.25F));
    painter->setRenderHint(QPainter::Antialiasing);
    if (index.column() == MatrixModel::testColumn) {
        paintTest(*painter, option, matrix.catalog(), matrix.rows()[at.row].test);
    } else {
        painter->setOpacity(m_model.kept().keeps(at) ? 1 : dimmedOpacity);
        paintCell(*painter, option, matrix, at);
    }
    // Also without the focus, since the inspector still shows this cell.
    if (index == m_view.currentIndex()) {
        painter->setOpacity(1);
        painter->setPen(QPen(highlight, 2));
        painter->setBrush(Qt::NoBrush);
        painter->drawRoundedRect(QRectF(option.rect).adjusted(1, 1, -1, -1), 4, 4);
    }
    painter->restore();
}

QSize MatrixDelegate::sizeHint(const QStyleOptionViewItem& option,
                               const QModelIndex& /*index*/) const
{
    const QFontMetrics& metrics = option.fontMetrics;
    const bool compares = m_model.matrix() && m_model.matrix()->base();
    return {metrics.horizontalAdvance("absent") + (compares ? 3 : 1) * metrics.height()
                + 3 * cellPadding,
            metrics.height() + 10};
}

} // namespace crosshatch
