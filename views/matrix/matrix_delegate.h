#pragma once

#include <QAbstractItemDelegate>

namespace crosshatch {

class MatrixModel;

/// Paints straight from the matrix, with no QVariant in between. Narrow cells lose their words.
class MatrixDelegate : public QAbstractItemDelegate {
public:
    MatrixDelegate(const MatrixModel& model, QAbstractItemView& view);

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    /// With room for the words.
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    int narrowestWidth(const QFontMetrics& metrics) const;

private:
    bool compares() const;

    const MatrixModel& m_model;
    const QAbstractItemView& m_view;
};

QColor selectionColour(const QPalette& palette);

} // namespace crosshatch
