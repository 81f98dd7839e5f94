#pragma once

#include "models/domain/outcome.h"

#include <QRectF>

class QColor;
class QPainter;
class QPalette;

namespace crosshatch {

/// Each outcome has a shape of its own. They are drawn, so they need no font.
void paintGlyph(QPainter& painter, Outcome outcome, const QRectF& square, const QColor& colour);

/// The glyph's square at the left end of a line.
QRectF glyphSquare(const QRectF& line, qreal side);

/// A bar with a stretch for each outcome, none too thin to see.
void paintShares(QPainter& painter, const OutcomeCounts& counts, const QRectF& bar,
                 const QPalette& palette);

/// A triangle in the top right corner of `box`.
void paintNoteMark(QPainter& painter, const QRectF& box, const QPalette& palette);
/// A dot in the bottom right corner of `box`.
void paintBasketMark(QPainter& painter, const QRectF& box, const QPalette& palette);

} // namespace crosshatch
