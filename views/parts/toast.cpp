#include "views/parts/toast.h"

#include <QPainter>

namespace crosshatch {

Toast::Toast(QWidget* parent) : QLabel(parent)
{
    setObjectName("toast");
    setTextFormat(Qt::PlainText);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    setForegroundRole(QPalette::Base);
    setContentsMargins(14, 7, 14, 7);
    m_lifetime.setSingleShot(true);
    m_lifetime.setInterval(4000);
    connect(&m_lifetime, &QTimer::timeout, this, &Toast::hide);
    hide();
}

void Toast::showText(const QString& text)
{
    const QSize room = parentWidget()->size();
    setText(fontMetrics().elidedText(text.simplified(), Qt::ElideMiddle, room.width() - 80));
    setAccessibleName(text);
    adjustSize();
    move((room.width() - width()) / 2, room.height() - height() - 40);
    raise();
    show();
    m_lifetime.start();
}

void Toast::paintEvent(QPaintEvent* event)
{
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(palette().text());
        painter.drawRoundedRect(rect(), 6, 6);
    }
    QLabel::paintEvent(event);
}

} // namespace crosshatch
