#pragma once

#include "models/suite/test_index.h"
#include "models/triage/matrix.h"
#include "models/trial/trial.h"

#include <map>

namespace crosshatch {

/// Works out how the cells of a run are run again.
class TrialCells {
public:
    TrialCells(const Matrix& matrix, TestIndex& index) : m_matrix(matrix), m_index(index) {}

    /// Whether it is a test of pytest's, in a file of the repository.
    bool canRun(CellAddress at);
    /// Only for such a cell.
    TrialCell cellAt(CellAddress at, TrialRole role);

private:
    /// Empty if it cannot be run.
    const std::string& pathOf(const std::string& reportedFile);

    const Matrix& m_matrix;
    TestIndex& m_index;
    std::map<std::string, std::string> m_paths;
};

} // namespace crosshatch
