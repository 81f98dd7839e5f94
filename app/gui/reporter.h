#pragma once

#include "app/gui/state/workbench.h"

namespace crosshatch {

class MatrixPage;
struct ReportChoice;

/// Asks what a report on the open results should hold, and writes it.
class Reporter : public QObject {
    Q_OBJECT
public:
    Reporter(Workbench& bench, MatrixPage& matrixPage);

    void ask();

private:
    void write(const ReportChoice& choice);

    Workbench& m_bench;
    MatrixPage& m_matrixPage;
    Job m_writing;
};

} // namespace crosshatch
