#pragma once

#include "models/triage/matrix.h"

#include <QAbstractButton>

namespace crosshatch {

/// A button that sums one column up: what it newly broke, and the share of each outcome.
class BackendCard : public QAbstractButton {
    Q_OBJECT
public:
    BackendCard(const Matrix::ColumnView& column, bool compares, QWidget* parent);

    const std::string& column() const { return m_column; }
    bool isAlarming() const { return m_alarming > 0; }
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::string m_column;
    OutcomeCounts m_outcomes;
    /// The cells that a click leaves.
    std::size_t m_alarming = 0;
    bool m_isInDoubt = false;
    QString m_headline;
    QString m_detail;
};

} // namespace crosshatch
