#pragma once

#include "app/gui/state/workbench.h"

namespace crosshatch {

class MatrixPage;
struct ReportRequest;

/// Asks what a report on the open results should hold, and writes it.
class Reporter : public QObject {
    Q_OBJECT
public:
    Reporter(Workbench& bench, MatrixPage& matrixPage);

    void ask();

private:
    /// With no file, it is copied. `isFiltered` keeps only the cells that the matrix shows.
    void write(ReportRequest request, bool isFiltered, const QString& file);

    Workbench& m_bench;
    MatrixPage& m_matrixPage;
    Job m_writing;
};

} // namespace crosshatch
