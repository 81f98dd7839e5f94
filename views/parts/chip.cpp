#include "views/parts/chip.h"

#include "views/glyphs.h"

#include <QPainter>

namespace crosshatch {

Chip::Chip(const QString& title, Hue hue) : m_hue(hue)
{
    setCheckable(true);
    setAttribute(Qt::WA_Hover);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setTitle(title);
}

void Chip::setTitle(const QString& title)
{
    m_title = title;
    setAccessibleName(title);
    updateGeometry();
    update();
}

QSize Chip::sizeHint() const
{
    const int line = fontMetrics().height();
    return {fontMetrics().horizontalAdvance(m_title) + line + 4 + (m_glyph ? line : 0), line + 8};
}

void Chip::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QColor own = ink(m_hue, palette());
    const QColor base = palette().color(QPalette::Base);
    const QColor edge = isChecked() || underMouse() ? own : palette().color(QPalette::Mid);
    painter.setPen(hasFocus() ? QPen(palette().color(QPalette::Highlight), 2) : QPen(edge));
    painter.setBrush(isChecked() ? own : base);
    const qreal inset = hasFocus() ? 1 : 0.5;
    QRectF room = QRectF(rect()).adjusted(inset, inset, -inset, -inset);
    painter.drawRoundedRect(room, room.height() / 2, room.height() / 2);

    const qreal line = fontMetrics().height();
    room = QRectF(rect()).adjusted(line / 2 + 2, 0, -line / 2, 0);
    if (m_glyph) {
        paintGlyph(painter, *m_glyph, glyphSquare(room, line * 0.68), isChecked() ? base : own);
        room.setLeft(room.left() + line);
    }
    painter.setPen(isChecked() ? base : m_glyph ? palette().color(QPalette::Text) : own);
    painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                     fontMetrics().elidedText(m_title, Qt::ElideMiddle, qRound(room.width()) + 1));
}

} // namespace crosshatch
