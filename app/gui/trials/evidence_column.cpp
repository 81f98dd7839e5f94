#include "app/gui/trials/evidence_column.h"

#include "models/items/qt_text.h"

#include <algorithm>

namespace crosshatch {

void addEvidenceColumn(RecordTable& table, const SiteEvidence& evidence, const Ledger& ledger,
                       const std::function<std::vector<std::size_t>(std::size_t)>& sitesOf)
{
    const auto title = QObject::tr("Trial");
    table.columns.push_back({title});
    for (std::size_t record = 0; record < table.records.size(); ++record) {
        const auto sites = sitesOf(record);
        QString text;
        if (sites.size() == 1) {
            text = toQt(evidence.of(ledger.sites[sites.front()].location));
        } else if (const auto stale = std::ranges::count_if(sites, [&](std::size_t at) {
                       return !evidence.passedWithout(ledger.sites[at].location).empty();
                   })) {
            text = QObject::tr("tests passed without %1 of them").arg(stale);
        }
        table.records[record].emplace_back(text);
    }
    table.dropIfBlank(title);
}

} // namespace crosshatch
