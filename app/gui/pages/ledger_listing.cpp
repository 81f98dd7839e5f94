#include "app/gui/pages/ledger_listing.h"

#include "models/domain/clock.h"
#include "models/domain/text.h"
#include "models/items/origin_text.h"
#include "models/items/qt_text.h"
#include "models/suite/gate_devices.h"

#include <QDeadlineTimer>
#include <QObject>

#include <algorithm>
#include <functional>
#include <iterator>
#include <set>
#include <utility>

namespace crosshatch {
namespace {

/// What the runner reported for its cells is whole, where the source may only have a template.
QString reasonOfSite(const DeclaredSite& site, const SiteReach& reach, const Matrix& matrix)
{
    auto written = toQt(site.reason());
    if (reach.responsible.empty() || (!written.isEmpty() && !written.contains("…")))
        return written;
    const auto reported = matrix.message(reach.responsible.front());
    const bool isShared = std::ranges::all_of(reach.responsible, [&](CellAddress at) {
        return matrix.after(at).outcome == Outcome::Skip && matrix.message(at) == reported;
    });
    return isShared && !reported.empty() ? toQt(reported) : written;
}

/// A condition that names nothing we know is not taken for "all". The run then says what it can.
std::string devicesOfSite(const DeclaredSite& site, const SiteReach& reach, const Matrix& matrix)
{
    Condition::Mentions mentions;
    site.gate.condition.addMentions(mentions);
    if (!mentions.empty() || site.gate.condition.evaluate({}) != Truth::Unknown)
        return devicesOf(site.gate);
    std::set<std::string_view> columns;
    for (const CellAddress at : reach.covered)
        columns.insert(matrix.columns()[at.column].name);
    return columns.empty() ? "some" : joined(columns, ", ");
}

} // namespace

LedgerListing::LedgerListing(std::shared_ptr<Sources> sources, const Matrix& matrix,
                             const LedgerScope& scope, const std::stop_token& stop)
    : m_sources(std::move(sources)),
      m_ledger(std::make_shared<Ledger>(readLedger(*m_sources, scope, &matrix, stop))),
      m_datings(std::make_shared<std::vector<Dating>>(m_ledger->sites.size()))
{
    auto entries = std::make_shared<std::vector<Entry>>();
    for (SiteReach& reach : reachOfSites(*m_ledger, *m_sources, matrix, stop)) {
        const DeclaredSite& site = m_ledger->sites[entries->size()];
        auto modes = modesOf(site.gate);
        const auto where = toQt(withModes(devicesOfSite(site, reach, matrix), modes));
        const auto reason = reasonOfSite(site, reach, matrix);
        entries->push_back({std::move(reach), std::move(modes), where, reason});
    }
    m_entries = std::move(entries);
    planBatches();
    m_warnings = m_sources->takeWarnings(m_ledger->warnings);
}

std::size_t LedgerListing::percentDated(bool onlyActing) const
{
    const auto wanted = onlyActing ? m_actingBatches : m_batches->size();
    return m_datedBatches >= wanted ? 100 : 100 * m_datedBatches / wanted;
}

void LedgerListing::dateMore(bool onlyActing, const std::stop_token& stop)
{
    const auto now = secondsNow();
    auto datings = std::make_shared<std::vector<Dating>>(*m_datings);
    for (const QDeadlineTimer moment(700);
         percentDated(onlyActing) < 100 && !moment.hasExpired();) {
        const Batch& batch = (*m_batches)[m_datedBatches++];
        std::vector<Location> places;
        places.reserve(batch.size());
        for (const std::size_t site : batch)
            places.push_back(m_ledger->sites[site].location);
        for (auto site = batch.begin(); const Origin& origin : m_sources->originsOf(places, stop)) {
            const bool isExact = origin.certainty == Origin::Certainty::Exact;
            (*datings)[*site++] = {ageOf(origin, now), ageForUser(origin, now),
                                   isExact ? toQt(origin.commit.author) : QString()};
        }
    }
    m_datings = std::move(datings);
    m_warnings = m_sources->takeWarnings();
}

/// The files with the widest sites come first, since those head the list.
void LedgerListing::planBatches()
{
    const auto reachOf = [this](std::size_t site) { return entry(site).reach.covered.size(); };
    std::vector<Batch> acting;
    std::vector<Batch> idle;
    for (const auto [first, count] : filesOf(*m_ledger)) {
        acting.emplace_back();
        idle.emplace_back();
        for (std::size_t site = first; site < first + count; ++site)
            (reachOf(site) > 0 ? acting : idle).back().push_back(site);
        std::ranges::stable_sort(acting.back(), std::greater(), reachOf);
    }
    std::erase(acting, Batch());
    std::erase(idle, Batch());
    std::ranges::stable_sort(acting, std::greater(),
                             [&](const Batch& batch) { return reachOf(batch.front()); });
    m_actingBatches = acting.size();
    std::ranges::move(idle, std::back_inserter(acting));
    m_batches = std::make_shared<std::vector<Batch>>(std::move(acting));
}

} // namespace crosshatch
