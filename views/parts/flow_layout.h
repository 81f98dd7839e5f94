#pragma once

#include <QLayout>

namespace crosshatch {

/// Sets widgets side by side, and starts a new line when one is full. Qt has no such layout.
class FlowLayout : public QLayout {
public:
    explicit FlowLayout(QWidget* parent = nullptr);
    ~FlowLayout() override;

    /// Deletes the widgets too, once no event of theirs is being handled.
    void clear();

    void addItem(QLayoutItem* item) override { m_items << item; }
    int count() const override { return static_cast<int>(m_items.size()); }
    QLayoutItem* itemAt(int index) const override { return m_items.value(index); }
    QLayoutItem* takeAt(int index) override;
    Qt::Orientations expandingDirections() const override { return {}; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;
    QSize sizeHint() const override { return {}; }
    void setGeometry(const QRect& rect) override;

private:
    QList<QRect> placesWithin(int width) const;

    QList<QLayoutItem*> m_items;
};

} // namespace crosshatch
