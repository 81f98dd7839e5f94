#pragma once

#include <QHeaderView>

#include <string_view>

namespace crosshatch {

class MatrixModel;

/// The names of tests and groups. As a header, they stay in view while the columns scroll.
class NameHeader : public QHeaderView {
    Q_OBJECT
public:
    NameHeader(MatrixModel& model, QWidget* parent);

    void setWidth(int width) { m_width = width; }
    QSize sizeHint() const override { return {m_width, 0}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void paintSection(QPainter* painter, const QRect& rect, int line) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    int indentOf(int line) const;
    /// Empty where there is no test.
    std::string_view testNameAt(int line) const;
    bool isSelectedLine(int line) const;
    void paintGroup(QPainter& painter, QRect room, int line) const;
    void paintTest(QPainter& painter, QRect room, int line) const;

    MatrixModel& m_model;
    int m_width = 0;
};

} // namespace crosshatch
