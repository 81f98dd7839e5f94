#pragma once

#include "app/usecases/sources/ledger.h"
#include "models/items/record_model.h"

namespace crosshatch {

/// The sites of a ledger as a table, which fills in step by step: the reach, and then the origins.
/// Copies share what has been found, and take turns with the sources.
class LedgerListing {
public:
    /// `sources` must be its own.
    LedgerListing(std::shared_ptr<Sources> sources, MatrixPtr matrix, const LedgerScope& scope,
                  const std::stop_token& stop);

    bool isComplete() const { return m_reaches && m_dated == m_ledger->sites.size(); }
    /// A moment's more work.
    void advance(const std::stop_token& stop);

    const Ledger& ledger() const { return *m_ledger; }
    /// Null until it is known.
    const SiteReach* reachOf(std::size_t site) const
    {
        return m_reaches ? &(*m_reaches)[site] : nullptr;
    }
    const RecordTable& table() const { return m_table; }
    QString summary() const;
    /// Those of the last step.
    const std::vector<Diagnostic>& warnings() const { return m_warnings; }

private:
    void findReaches(const std::stop_token& stop);
    void dateNextFile(const std::stop_token& stop);

    std::shared_ptr<Sources> m_sources;
    MatrixPtr m_matrix;
    std::shared_ptr<const Ledger> m_ledger;
    std::shared_ptr<const std::vector<SiteReach>> m_reaches;
    std::vector<SiteRange> m_files;
    std::size_t m_datedFiles = 0;
    std::size_t m_dated = 0;
    RecordTable m_table;
    std::vector<Diagnostic> m_warnings;
};

} // namespace crosshatch
