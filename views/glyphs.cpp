#include "views/glyphs.h"

#include "models/items/cell_text.h"
#include "views/theme.h"

#include <QPainter>
#include <QPainterPath>
#include <QPalette>

namespace crosshatch {
namespace {

/// In a square of ten by ten.
QPainterPath shapeOf(Outcome outcome)
{
    QPainterPath path;
    const auto stroke = [&](std::initializer_list<QPointF> points) {
        path.addPolygon(QPolygonF(points));
    };
    switch (outcome) {
    case Outcome::Absent:
        path.addEllipse(QPointF(5, 5), 0.4, 0.4);
        break;
    case Outcome::Pass:
        stroke({{1, 5.5}, {3.8, 8.3}, {9, 2}});
        break;
    case Outcome::Fail:
        stroke({{1.7, 1.7}, {8.3, 8.3}});
        stroke({{8.3, 1.7}, {1.7, 8.3}});
        break;
    case Outcome::Error:
        stroke({{5, 0.8}, {5, 5.8}});
        path.addEllipse(QPointF(5, 8.9), 0.25, 0.25);
        break;
    case Outcome::Skip:
        path.addEllipse(QPointF(5, 5), 4.2, 4.2);
        stroke({{2.1, 7.9}, {7.9, 2.1}});
        break;
    case Outcome::XFail:
        stroke({{0.8, 1.8}, {9.2, 1.8}, {5, 9}, {0.8, 1.8}});
        break;
    case Outcome::XPass:
        stroke({{5, 9.2}, {5, 1}});
        stroke({{1.5, 4.5}, {5, 1}, {8.5, 4.5}});
        break;
    case Outcome::Flaky:
        stroke({{0.5, 7.5}, {3.5, 2.5}, {6.5, 7.5}, {9.5, 2.5}});
        break;
    }
    return path;
}

} // namespace

void paintGlyph(QPainter& painter, Outcome outcome, const QRectF& square, const QColor& colour)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(square.topLeft());
    painter.scale(square.width() / 10, square.height() / 10);
    painter.strokePath(shapeOf(outcome),
                       QPen(colour, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.restore();
}

QRectF glyphSquare(const QRectF& line, qreal side)
{
    return {line.left(), line.center().y() - side / 2, side, side};
}

void paintShares(QPainter& painter, const OutcomeCounts& counts, const QRectF& bar,
                 const QPalette& palette)
{
    constexpr qreal thinnest = 1.5;
    const auto present = std::ranges::count_if(
        reportedOutcomes, [&](Outcome outcome) { return counts[outcome] > 0; });
    const qreal room = bar.width() - thinnest * static_cast<qreal>(present);
    qreal left = bar.left();
    for (const Outcome outcome : reportedOutcomes) {
        if (counts[outcome] == 0)
            continue;
        const qreal width =
            thinnest
            + room * static_cast<qreal>(counts[outcome]) / static_cast<qreal>(resultsIn(counts));
        painter.fillRect(QRectF(left, bar.top(), width, bar.height()), fill(outcome, palette));
        left += width;
    }
}

void paintNoteMark(QPainter& painter, const QRectF& box, const QPalette& palette)
{
    const QPointF corner = box.topRight();
    painter.setPen(QPen(palette.base(), 1));
    painter.setBrush(palette.text());
    painter.drawPolygon(QPolygonF({corner, corner + QPointF(-8, 0), corner + QPointF(0, 8)}));
}

void paintBasketMark(QPainter& painter, const QRectF& box, const QPalette& palette)
{
    painter.setPen(QPen(palette.base(), 1.5));
    painter.setBrush(ink(Hue::Blue, palette));
    painter.drawEllipse(box.bottomRight() - QPointF(3, 3), 4, 4);
}

} // namespace crosshatch
