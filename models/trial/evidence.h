#pragma once

#include "models/domain/source_file.h"
#include "models/store/trial_table.h"
#include "models/triage/cell_history.h"
#include "models/triage/matrix.h"
#include "models/trial/verdict.h"

#include <map>
#include <memory>
#include <span>

namespace crosshatch {

class Store;

/// What a store keeps of a verdict: each cell that was run, but for the neighbours that stayed.
std::vector<TrialRecord> recordsOfVerdict(const Trial& trial, const TrialVerdict& verdict);

/// What the stored trials have shown of sites.
class SiteEvidence {
public:
    SiteEvidence() = default;
    /// The records are oldest first. The latest of each cell counts.
    explicit SiteEvidence(std::span<const TrialRecord> records);

    /// "passed without it on xpu (2026-03-01)", with a clause for each column; empty if untried.
    std::string of(const Location& site) const;
    /// The text, and after it that evidence if there is any.
    std::string after(const std::string& text, const Location& site) const;
    std::vector<CellKey> passedWithout(const Location& site) const;

private:
    struct Result {
        bool passed = false;
        std::int64_t at = 0;
    };

    using Results = std::map<CellKey, Result>;
    /// By path, then fingerprint.
    using Sites = std::map<std::string, std::map<std::string, Results>>;

    const Results& resultsOf(const Location& site) const;

    /// Shared, since each job of the window takes a copy.
    std::shared_ptr<const Sites> m_sites = std::make_shared<Sites>();
};

/// Gives the history of each cell a line for each trial of it in the head's project, such as "Trial
/// of 2026-03-01, without its skip: freed in 3 tries".
void addTrialsToHistories(const Store& store, const Matrix& matrix,
                          std::span<const CellAddress> cells, std::span<CellHistory> histories);

} // namespace crosshatch
