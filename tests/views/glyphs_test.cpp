#include "views/glyphs.h"

#include <gtest/gtest.h>

#include <QImage>
#include <QPainter>

namespace crosshatch {
namespace {

TEST(Glyphs, TellAllOutcomesApartWithoutColour)
{
    QList<QImage> drawn;
    for (std::size_t outcome = 0; outcome < outcomeNames.size(); ++outcome) {
        QImage image(12, 12, QImage::Format_RGB32);
        image.fill(Qt::white);
        {
            QPainter painter(&image);
            paintGlyph(painter, static_cast<Outcome>(outcome), image.rect(), Qt::black);
        }
        EXPECT_FALSE(drawn.contains(image)) << outcomeNames[outcome];
        drawn << image;
    }
}

} // namespace
} // namespace crosshatch
