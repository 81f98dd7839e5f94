#pragma once

#include "models/triage/matrix.h"

namespace crosshatch {

/// A case that the sources generate, or may, and that no run holds.
struct UnseenCase {
    NameForm nameForm;
    std::string name;
    std::string column;
    /// If its name is made up: the cases that it stands for, in words.
    std::string standsFor;
    /// In the order in which they were found.
    std::size_t number = 0;
};

/// A stored result that an edit may bear on, or a case that has none.
struct StoredCell {
    /// Null for an unseen case.
    const Matrix* matrix = nullptr;
    CellAddress at;
    /// No newer run has a result for that test and column.
    bool isLatest = true;
    const UnseenCase* unseen = nullptr;

    /// Its name is made up, and stands for cases whose names the sources do not tell.
    bool isGuess() const { return unseen && !unseen->standsFor.empty(); }
    Outcome outcome() const { return unseen ? Outcome::Absent : matrix->after(at).outcome; }
    const std::string& column() const
    {
        return unseen ? unseen->column : matrix->columns()[at.column].name;
    }
    /// As its runner wrote them, or would have.
    std::pair<NameForm, std::string> names() const;
    std::string nodeId() const;
    /// "file::Class::name on lazy".
    std::string label() const;

    bool operator<(const StoredCell& other) const;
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
