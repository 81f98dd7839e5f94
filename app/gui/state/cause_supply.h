#pragma once

#include "app/usecases/open_results.h"
#include "models/items/job.h"
#include "models/items/progress_meter.h"
#include "models/triage/causes/cause_table.h"

namespace crosshatch {

/// Finds the causes of all cells, and then their origins, once some page needs them.
class CauseSupply : public QObject {
    Q_OBJECT
public:
    CauseSupply();

    void open(const OpenedResults& opened);
    /// Null until they are found.
    const std::shared_ptr<const CauseTable>& table() const { return m_table; }
    /// True if they are there. If not, it starts looking; there must be a repository.
    bool require(bool withOrigins);
    void cancel() { m_finding.cancel(); }

Q_SIGNALS:
    void found();
    void progressed(std::uintmax_t done, std::uintmax_t total);
    void stopped(const QString& reason);
    void warned(const std::vector<crosshatch::Diagnostic>& warnings);

private:
    void findMore();

    OpenedResults m_opened;
    std::shared_ptr<const CauseTable> m_table;
    bool m_wantsOrigins = false;
    Job m_finding;
    ProgressMeter m_progress{m_finding};
};

} // namespace crosshatch
