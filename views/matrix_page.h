#pragma once

#include "models/domain/skip_site.h"
#include "models/items/matrix_model.h"

#include <QWidget>

class QActionGroup;
class QLabel;
class QLineEdit;

namespace crosshatch {

class BackendBar;
class Inspector;
class MatrixView;
class PlainLabel;

/// The matrix with its backends, filter and inspector.
class MatrixPage : public QWidget {
    Q_OBJECT
public:
    explicit MatrixPage(QWidget* parent = nullptr);

    void showMatrix(MatrixPtr matrix);
    /// While another page is in front, its actions must not answer their keys.
    void setActive(bool active);

    const MatrixModel& model() const { return *m_model; }
    MatrixView& view() { return *m_view; }
    Inspector& inspector() { return *m_inspector; }

Q_SIGNALS:
    /// For the view's selected red cells.
    void patchWanted(crosshatch::Effect effect);

private:
    void createActions();
    void layOut();
    void applyFilter();
    void showFilterError(const QString& message);
    void showCounts();

    MatrixPtr m_matrix;
    MatrixModel* m_model;
    BackendBar* m_backends;
    QLineEdit* m_filter;
    PlainLabel* m_filterError;
    MatrixView* m_view;
    Inspector* m_inspector;
    QLabel* m_counts;
    QActionGroup* m_actions;
    QAction* m_skip = nullptr;
    QAction* m_expectFailure = nullptr;
};

} // namespace crosshatch
