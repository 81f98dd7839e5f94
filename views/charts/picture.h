#pragma once

#include <QByteArray>
#include <QSize>

class QPainter;

namespace crosshatch {

/// A chart that can be saved.
class Picture {
public:
    virtual ~Picture() = default;

    virtual QSize pictureSize() const = 0;
    virtual void paintPicture(QPainter& painter) = 0;
};

/// At twice the size, to stay sharp in a slide.
QByteArray asPng(Picture& picture);
QByteArray asSvg(Picture& picture);

} // namespace crosshatch
