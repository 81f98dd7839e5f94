#pragma once

#include <QAbstractItemDelegate>

namespace crosshatch {

class MatrixModel;

/// Paints straight from the matrix, with no QVariant in between.
class MatrixDelegate : public QAbstractItemDelegate {
public:
    MatrixDelegate(const MatrixModel& model, QAbstractItemView& view);

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    const MatrixModel& m_model;
    const QAbstractItemView& m_view;
};

} // namespace crosshatch
