#include "views/glyphs.h"

#include <QPainter>
#include <QPainterPath>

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

} // namespace crosshatch
