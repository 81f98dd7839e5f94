#pragma once

#include "models/triage/matrix.h"

namespace crosshatch {

/// A stored result that an edit may bear on.
struct StoredCell {
    const Matrix* matrix = nullptr;
    CellAddress at;
    /// No newer run has a result for that test and column.
    bool isLatest = true;

    Outcome outcome() const { return matrix->after(at).outcome; }
    const std::string& column() const { return matrix->columns()[at.column].name; }
    /// "file::Class::name on lazy".
    std::string label() const { return matrix->reported(at).nodeId() + " on " + column(); }

    bool operator<(const StoredCell& other) const
    {
        return std::pair(matrix->head().info.id, at)
               < std::pair(other.matrix->head().info.id, other.at);
    }
};

/// What a patch asks of the store, beside its own matrix.
struct StoredResults {
    /// Those that an edit may bear on too, newest first.
    std::function<std::vector<RunInfo>()> otherRuns;
    std::function<Run(const RunInfo&)> run;
    std::function<MatrixPtr(const RunInfo&)> matrix;
    /// Of a cell of the patch's own matrix.
    std::function<std::vector<AttemptDetail>(CellAddress)> attempts;
};

/// The results of a matrix, and of all other stored runs where it has none.
class StoredCells {
public:
    StoredCells(const StoredResults& store, const Matrix& matrix) : m_store(store), m_matrix(matrix)
    {
    }

    /// `tests` is by the ids of the matrix's catalog. Other runs give each cell's latest result,
    /// and its latest pass.
    std::vector<StoredCell> of(const std::vector<bool>& tests, const std::stop_token& stop);

private:
    void searchOtherRuns(const std::vector<TestId>& tests, const std::stop_token& stop);

    const StoredResults& m_store;
    const Matrix& m_matrix;
    std::vector<bool> m_searched;
    std::map<RunId, MatrixPtr> m_others;
    std::vector<StoredCell> m_found;
};

} // namespace crosshatch
