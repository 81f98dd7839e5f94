#pragma once

#include "models/domain/outcome.h"

#include <QRectF>

class QColor;
class QPainter;

namespace crosshatch {

/// Each outcome has a shape of its own. They are drawn, so they need no font.
void paintGlyph(QPainter& painter, Outcome outcome, const QRectF& square, const QColor& colour);

/// The glyph's square at the left end of a line.
QRectF glyphSquare(const QRectF& line, qreal side);

} // namespace crosshatch
