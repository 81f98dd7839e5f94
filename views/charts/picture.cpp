#include "views/charts/picture.h"

#include <QBuffer>
#include <QGuiApplication>
#include <QImage>
#include <QPainter>
#include <QPalette>
#include <QScreen>
#include <QSvgGenerator>

namespace crosshatch {
namespace {

void paintOnto(QPaintDevice& device, Picture& picture)
{
    QPainter painter(&device);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(QRect({}, picture.pictureSize()), QGuiApplication::palette().base());
    picture.paintPicture(painter);
}

} // namespace

QByteArray asPng(Picture& picture)
{
    QImage image(picture.pictureSize() * 2, QImage::Format_RGB32);
    image.setDevicePixelRatio(2);
    paintOnto(image, picture);
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data();
}

QByteArray asSvg(Picture& picture)
{
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(qRound(QGuiApplication::primaryScreen()->logicalDotsPerInch()));
    svg.setSize(picture.pictureSize());
    svg.setViewBox(QRect({}, picture.pictureSize()));
    paintOnto(svg, picture);
    return buffer.data();
}

} // namespace crosshatch
