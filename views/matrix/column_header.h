#pragma once

#include <QHeaderView>

namespace crosshatch {

class MatrixModel;

/// Each device with its counts. Where columns are narrow, the names stand upright.
class ColumnHeader : public QHeaderView {
    Q_OBJECT
public:
    ColumnHeader(const MatrixModel& model, QWidget* parent);

    void setUpright(bool upright) { m_upright = upright; }
    /// What a column needs for its name to lie flat.
    int flatWidth(int column) const;
    QSize sizeHint() const override;

protected:
    /// The stock one asks whether its whole column is selected, which visits every row.
    void paintSection(QPainter* painter, const QRect& rect, int column) const override;

private:
    QString titleOf(int column) const;
    void paintCounts(QPainter& painter, QRect line, int column) const;

    const MatrixModel& m_model;
    bool m_upright = false;
};

} // namespace crosshatch
