#pragma once

#include <QLabel>
#include <QTimer>

namespace crosshatch {

/// A line that floats over the foot of its parent for a few seconds.
class Toast : public QLabel {
    Q_OBJECT
public:
    explicit Toast(QWidget* parent);

    void showText(const QString& text);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QTimer m_lifetime;
};

} // namespace crosshatch
