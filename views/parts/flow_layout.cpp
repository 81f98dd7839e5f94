#include "views/parts/flow_layout.h"

#include <QWidget>

namespace crosshatch {

FlowLayout::FlowLayout(QWidget* parent) : QLayout(parent)
{
    setContentsMargins({});
    setSpacing(4);
}

FlowLayout::~FlowLayout()
{
    qDeleteAll(m_items);
}

void FlowLayout::clear()
{
    for (const QLayoutItem* item : std::exchange(m_items, {})) {
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        }
        delete item;
    }
    invalidate();
}

QLayoutItem* FlowLayout::takeAt(int index)
{
    return index < count() ? m_items.takeAt(index) : nullptr;
}

int FlowLayout::heightForWidth(int width) const
{
    int height = 0;
    for (const QRect& place : placesWithin(width))
        height = std::max(height, place.y() + place.height());
    return height;
}

void FlowLayout::setGeometry(const QRect& rect)
{
    QLayout::setGeometry(rect);
    const auto places = placesWithin(rect.width());
    for (qsizetype item = 0; item < m_items.size(); ++item)
        m_items[item]->setGeometry(places[item].translated(rect.topLeft()));
}

QList<QRect> FlowLayout::placesWithin(int width) const
{
    QList<QRect> places;
    QPoint next;
    int bottom = 0;
    for (const QLayoutItem* item : m_items) {
        const QSize size = item->sizeHint().boundedTo({width, QWIDGETSIZE_MAX});
        if (next.x() + size.width() > width)
            next = {0, bottom + spacing()};
        places << QRect(next, size);
        next.rx() += size.width() > 0 ? size.width() + spacing() : 0;
        bottom = std::max(bottom, next.y() + size.height());
    }
    return places;
}

} // namespace crosshatch
