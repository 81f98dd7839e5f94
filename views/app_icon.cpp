#include "views/app_icon.h"

#include "views/theme.h"

#include <QPainter>
#include <QPalette>

namespace crosshatch {

QIcon appIcon()
{
    constexpr std::array hues{Hue::Green, Hue::Green, Hue::Blue,  Hue::Green, Hue::Red,
                              Hue::Green, Hue::Grey,  Hue::Green, Hue::Green};
    constexpr int cell = 42;
    QPixmap picture(3 * cell + 2, 3 * cell + 2);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    int place = 0;
    for (const Hue hue : hues) {
        painter.setBrush(ink(hue, QPalette(Qt::white)));
        painter.drawRoundedRect(
            QRect(place % 3 * cell + 4, place / 3 * cell + 4, cell - 6, cell - 6), 7, 7);
        ++place;
    }
    return picture;
}

} // namespace crosshatch
