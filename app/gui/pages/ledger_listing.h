#pragma once

#include "app/usecases/sources/ledger.h"
#include "models/triage/causes/cause_table.h"

#include <QString>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace crosshatch {

/// The sites of a ledger with their reach, and with their origins as these are found step by step:
/// first those of the sites that act in the run. Copies share what has been found, and take turns
/// with the sources.
class LedgerListing {
public:
    /// What is slow to work out for each site.
    struct Entry {
        SiteReach reach;
        std::vector<std::string> modes;
        /// Its devices and modes.
        QString scope;
        QString reason;
    };

    struct Dating {
        std::optional<SiteAge> age;
        QString ageText;
        QString author;
    };

    /// `sources` must be its own.
    LedgerListing(std::shared_ptr<Sources> sources, const Matrix& matrix, const LedgerScope& scope,
                  const std::stop_token& stop);

    /// From 0 to 100.
    std::size_t percentDated(bool onlyActing) const;
    /// A moment's more work.
    void dateMore(bool onlyActing, const std::stop_token& stop);

    const Ledger& ledger() const { return *m_ledger; }
    const Entry& entry(std::size_t site) const { return (*m_entries)[site]; }
    const Dating& dating(std::size_t site) const { return (*m_datings)[site]; }
    const std::string& revisionLabel() const { return m_sources->revisionLabel(); }
    /// Those of the last step.
    const std::vector<Diagnostic>& warnings() const { return m_warnings; }

private:
    /// Sites that share their history.
    using Batch = std::vector<std::size_t>;

    void planBatches();

    std::shared_ptr<Sources> m_sources;
    std::shared_ptr<const Ledger> m_ledger;
    std::shared_ptr<const std::vector<Entry>> m_entries;
    std::shared_ptr<const std::vector<Dating>> m_datings;
    std::shared_ptr<const std::vector<Batch>> m_batches;
    std::size_t m_actingBatches = 0;
    std::size_t m_datedBatches = 0;
    std::vector<Diagnostic> m_warnings;
};

} // namespace crosshatch
