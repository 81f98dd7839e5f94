#include "views/matrix/legend.h"

#include "models/items/qt_text.h"
#include "views/glyphs.h"
#include "views/theme.h"

#include <QPainter>

namespace crosshatch {

Legend::Legend()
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
    return {width + widthOf("note") + widthOf("basket"), fontMetrics().height()};
}

void Legend::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const qreal side = fontMetrics().height() * 0.68;
    QRectF room = rect().translated(1, 0);
    const auto nextEntry = [&](std::string_view name) {
        const QRectF square = glyphSquare(room, side);
        painter.setPen(palette().color(QPalette::WindowText));
        painter.drawText(room.translated(side + 4, 0), Qt::AlignVCenter, toQt(name));
        room.translate(widthOf(name), 0);
        return square;
    };
    for (std::size_t number = 1; number <= outcomeNames.size(); ++number) {
        const auto outcome = static_cast<Outcome>(number % outcomeNames.size());
        paintGlyph(painter, outcome, nextEntry(nameOf(outcome)), ink(hueOf(outcome), palette()));
    }
    paintNoteMark(painter, nextEntry("note").translated(0, 1), palette());
    paintBasketMark(painter, nextEntry("basket").translated(-1, -2), palette());
}

int Legend::widthOf(std::string_view name) const
{
    return fontMetrics().horizontalAdvance(toQt(name)) + 2 * fontMetrics().height();
}

} // namespace crosshatch
