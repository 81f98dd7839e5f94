#include "app/gui/state/cause_supply.h"

#include "app/usecases/results/filters.h"

namespace crosshatch {

CauseSupply::CauseSupply()
{
    connect(&m_progress, &ProgressMeter::progressed, this, &CauseSupply::progressed);
    connect(&m_finding, &Job::failed, this, &CauseSupply::stopped);
    connect(&m_finding, &Job::cancelled, this, [this] { Q_EMIT stopped(tr("it was cancelled")); });
}

void CauseSupply::open(const OpenedResults& opened)
{
    m_finding.abandon();
    m_opened = opened;
    m_table = nullptr;
    m_wantsOrigins = false;
}

bool CauseSupply::require(bool withOrigins)
{
    if (m_table && (m_table->hasOrigins || !withOrigins))
        return true;
    m_wantsOrigins = m_wantsOrigins || withOrigins;
    if (!m_finding.isRunning())
        findMore();
    return false;
}

void CauseSupply::findMore()
{
    using Found = std::pair<CauseTable, std::vector<Diagnostic>>;
    m_finding.start(
        [opened = m_opened, known = m_table,
         report = m_progress.newReport()](const std::stop_token& stop) {
            const auto sources = opened.freshSources();
            CauseTable table = known ? *known : findCauses(*sources, *opened.matrix, report, stop);
            if (known)
                addOrigins(*sources, table, report, stop);
            return Found(std::move(table), sources->takeWarnings());
        },
        [this](Found result) {
            m_table = std::make_shared<CauseTable>(std::move(result.first));
            if (m_wantsOrigins && !m_table->hasOrigins)
                findMore();
            Q_EMIT warned(result.second);
            Q_EMIT found();
        });
}

} // namespace crosshatch
