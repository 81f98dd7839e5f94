#include "app/gui/pages/ledger_listing.h"

#include "app/usecases/results/notes.h"
#include "models/items/origin_text.h"
#include "models/items/qt_text.h"
#include "models/suite/gate_devices.h"
#include "models/triage/causes/cause_table.h"

#include <QDeadlineTimer>

namespace crosshatch {
namespace {

enum LedgerField : std::uint8_t { ReachField = 5, AgeField, AuthorField };

} // namespace

LedgerListing::LedgerListing(std::shared_ptr<Sources> sources, MatrixPtr matrix,
                             const LedgerScope& scope, const std::stop_token& stop)
    : m_sources(std::move(sources)),
      m_matrix(std::move(matrix)),
      m_ledger(std::make_shared<Ledger>(readLedger(*m_sources, scope, m_matrix.get(), stop)))
{
    using enum RecordColumn::Kind;
    m_table.columns = {{QObject::tr("Site"), Path},       {QObject::tr("Kind"), Text, 13},
                       {QObject::tr("Devices"), Text, 8}, {QObject::tr("On"), Path},
                       {QObject::tr("Reason")},           {QObject::tr("Reach"), Number, 5},
                       {QObject::tr("Age"), Number, 8},   {QObject::tr("Author"), Text, 9}};
    for (const DeclaredSite& site : m_ledger->sites) {
        m_table.records.push_back(
            {RecordField(toQt(site.location.place()), std::ssize(m_table.records)),
             toQt(nameOf(site.gate.effect)) + ' ' + toQt(site.kind.name),
             toQt(devicesOf(site.gate)), toQt(site.target), toQt(site.reason())});
        m_table.records.back().resize(m_table.columns.size());
    }
    m_files = filesOf(*m_ledger);
    m_warnings = m_sources->takeWarnings(m_ledger->warnings);
}

void LedgerListing::advance(const std::stop_token& stop)
{
    if (!m_reaches) {
        findReaches(stop);
    } else {
        for (const QDeadlineTimer moment(700); !isComplete() && !moment.hasExpired();)
            dateNextFile(stop);
    }
    m_warnings = m_sources->takeWarnings();
}

QString LedgerListing::summary() const
{
    const auto count = m_ledger->sites.size();
    const auto sites = QObject::tr("%1 in %2. ")
                           .arg(countedForUser(count, "site"), toQt(m_sources->revisionLabel()));
    if (isComplete())
        return sites + QObject::tr("A site's reach is the cells of the head that it covers.");
    return sites
           + (m_reaches ? QObject::tr("Finding their commits: %1%…").arg(100 * m_dated / count)
                        : QObject::tr("Counting their cells…"));
}

void LedgerListing::findReaches(const std::stop_token& stop)
{
    m_reaches = std::make_shared<std::vector<SiteReach>>(
        reachOfSites(*m_ledger, *m_sources, *m_matrix, stop));
    for (std::size_t site = 0; site < m_reaches->size(); ++site) {
        const auto& covered = reachOf(site)->covered;
        m_table.records[site][ReachField] = {numberForUser(covered.size()), std::ssize(covered)};
    }
}

void LedgerListing::dateNextFile(const std::stop_token& stop)
{
    const auto now = secondsNow();
    for (const Origin& origin : originsOf(*m_sources, *m_ledger, m_files[m_datedFiles++], stop)) {
        auto& fields = m_table.records[m_dated++];
        if (const auto age = ageOf(origin, now))
            fields[AgeField] = {ageForUser(origin, now), age->days};
        if (origin.certainty == Origin::Certainty::Exact)
            fields[AuthorField] = toQt(origin.commit.author);
    }
}

} // namespace crosshatch
