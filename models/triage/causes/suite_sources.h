#pragma once

#include "models/suite/test_index.h"
#include "models/triage/causes/causes.h"
#include "models/triage/matrix.h"

namespace crosshatch {

/// The code behind a run, as the rules ask about it. For one thread at a time.
class SuiteSources {
public:
    virtual ~SuiteSources() = default;

    /// The repository's first.
    const SourceTrees& trees() const { return m_trees; }
    TestIndex& index() { return *m_index; }

    /// The sites behind a cell, as yet without their origins. One that passed or failed has none
    /// unless a site hides what happened, and nothing unresolved either.
    Explanation explain(const Matrix& matrix, CellAddress at, const std::stop_token& stop = {});
    /// One for each cell. If the same was asked before of the same sources, nothing is parsed.
    virtual std::vector<Explanation> explainAll(const Matrix& matrix,
                                                std::span<const CellAddress> cells,
                                                const std::stop_token& stop) = 0;
    void addOrigins(Explanation& explanation, const std::stop_token& stop = {});
    /// One for each site. Sites of one file share most of the work.
    virtual std::vector<Origin> originsOf(std::span<const Location> sites,
                                          const std::stop_token& stop) = 0;
    /// Files that could not be read in full, since the last call, after those of `others` that
    /// differ.
    virtual std::vector<Diagnostic> takeWarnings(std::vector<Diagnostic> others) = 0;

protected:
    SourceTrees m_trees;
    std::unique_ptr<TestIndex> m_index;
    bool m_ignoresRecordings = false;
};

/// For a cell that is absent for a reason that lies in the run and not in the sources; else empty.
std::string_view whyOmitted(const Matrix& matrix, CellAddress at);

} // namespace crosshatch
