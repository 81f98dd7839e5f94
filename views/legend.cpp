#include "views/legend.h"

#include "models/items/qt_text.h"
#include "views/glyphs.h"
#include "views/theme.h"

#include <QPainter>

namespace crosshatch {

Legend::Legend(QWidget* parent) : QWidget(parent)
{
    setAccessibleName(tr("Legend"));
    setToolTip(tr("xfail: failed, as it was expected to\nxpass: expected to fail, but passed\n"
                  "flaky: failed, and then passed\nabsent: no result, which never means passed\n"
                  "Two glyphs: the base's outcome, then the head's"));
}

QSize Legend::sizeHint() const
{
    int width = 0;
    for (const auto name : outcomeNames)
        width += widthOf(name);
    return {width, fontMetrics().height()};
}

void Legend::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    QRectF room = rect();
    const auto paintEntry = [&](Outcome outcome) {
        const qreal side = fontMetrics().height() * 0.68;
        paintGlyph(painter, outcome, glyphSquare(room.translated(1, 0), side),
                   ink(hueOf(outcome), palette()));
        painter.drawText(room.translated(side + 5, 0), Qt::AlignVCenter, toQt(nameOf(outcome)));
        room.translate(widthOf(nameOf(outcome)), 0);
    };
    for (const Outcome outcome : reportedOutcomes)
        paintEntry(outcome);
    paintEntry(Outcome::Absent);
}

int Legend::widthOf(std::string_view name) const
{
    return fontMetrics().horizontalAdvance(toQt(name)) + 2 * fontMetrics().height();
}

} // namespace crosshatch
