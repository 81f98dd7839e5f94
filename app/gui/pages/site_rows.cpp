#include "app/gui/pages/site_rows.h"

#include "models/domain/text.h"
#include "models/items/qt_text.h"
#include "models/suite/backend.h"
#include "models/suite/gate_devices.h"

#include <QHash>
#include <QObject>

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

namespace crosshatch {
namespace {

/// Where history is missing, a site is known to be older than something, but never younger.
bool isOfChosenAge(const std::optional<SiteAge>& age, int days)
{
    return days == 0 || (age && (days > 0 ? age->days > days : age->isExact && age->days < -days));
}

std::vector<SiteRow> rowsOfChosenSites(const LedgerListing& listing, const Matrix& matrix,
                                       const SiteChoice& choice)
{
    const std::string backend(choice.column ? backendOf(matrix.columns()[*choice.column].name)
                                            : "");
    std::vector<SiteRow> rows;
    for (std::size_t at = 0; at < listing.ledger().sites.size(); ++at) {
        const DeclaredSite& site = listing.ledger().sites[at];
        const LedgerListing::Entry& entry = listing.entry(at);
        const bool isOfMode =
            !choice.mode
            || (choice.mode->empty() ? entry.modes.empty()
                                     : std::ranges::count(entry.modes, *choice.mode) > 0);
        if (!isOfMode || (!choice.kind.empty() && choice.kind != site.kind.name)
            || !isOfChosenAge(listing.dating(at).age, choice.days))
            continue;
        auto cells = entry.reach.covered;
        std::erase_if(cells, [&](CellAddress cell) {
            return choice.column && cell.column != *choice.column;
        });
        if (!cells.empty()
            || (!choice.onlyActing && (!choice.column || mayActOn(site.gate, backend))))
            rows.push_back({toQt(site.location.place()), {at}, std::move(cells)});
    }
    return rows;
}

void sortByReach(std::vector<SiteRow>& rows)
{
    std::ranges::stable_sort(rows, std::greater(),
                             [](const SiteRow& row) { return row.cells.size(); });
}

QString kindOfSite(const DeclaredSite& site)
{
    return toQt(nameOf(site.gate.effect)) + ' ' + toQt(site.kind.name);
}

QString reasonOrKind(const LedgerListing& listing, std::size_t at)
{
    const auto reason = listing.entry(at).reason.simplified();
    return reason.isEmpty() ? '(' + kindOfSite(listing.ledger().sites[at]) + ')' : reason;
}

QString titleOfSiteGroup(const LedgerListing& listing, std::size_t at,
                         SiteChoice::Grouping grouping)
{
    const DeclaredSite& site = listing.ledger().sites[at];
    const std::string& path = site.location.file->path;
    if (grouping == SiteChoice::Grouping::File)
        return site.kind.is(SiteTrait::File) ? toQt(beforeLast(path, '/')) + '/' : toQt(path);
    return reasonOrKind(listing, at);
}

std::vector<SiteRow> groupedSites(const std::vector<SiteRow>& rows, const LedgerListing& listing,
                                  SiteChoice::Grouping grouping)
{
    std::vector<SiteRow> groups;
    QHash<QString, std::size_t> numbers;
    for (const SiteRow& row : rows) {
        const auto title = titleOfSiteGroup(listing, row.sites.front(), grouping);
        if (!numbers.contains(title)) {
            numbers[title] = groups.size();
            groups.push_back({title});
        }
        SiteRow& group = groups[numbers[title]];
        group.sites.push_back(row.sites.front());
        std::ranges::copy(row.cells, std::back_inserter(group.cells));
    }
    for (SiteRow& group : groups) {
        std::ranges::sort(group.cells);
        group.cells.erase(std::unique(group.cells.begin(), group.cells.end()), group.cells.end());
    }
    sortByReach(groups);
    return groups;
}

RecordField reachField(const SiteRow& row)
{
    return {numberForUser(row.cells.size()), std::ssize(row.cells)};
}

RecordField ageField(const LedgerListing::Dating& dating)
{
    return dating.age ? RecordField(dating.ageText, dating.age->days) : RecordField();
}

RecordTable tableOfSites(const std::vector<SiteRow>& rows, const LedgerListing& listing)
{
    using enum RecordColumn::Kind;
    RecordTable table{{{QObject::tr("Site"), Path},
                       {QObject::tr("Kind"), Text, 14, true},
                       {QObject::tr("Where"), Text, 11},
                       {QObject::tr("On"), Path},
                       {QObject::tr("Reason")},
                       {QObject::tr("Reach"), Number, 5},
                       {QObject::tr("Age"), Number, 9},
                       {QObject::tr("Author"), Text, 11, true}}};
    for (const SiteRow& row : rows) {
        const std::size_t at = row.sites.front();
        const DeclaredSite& site = listing.ledger().sites[at];
        table.records.push_back({RecordField(row.title, static_cast<std::int64_t>(at)),
                                 kindOfSite(site), listing.entry(at).scope, toQt(site.target),
                                 reasonOrKind(listing, at), reachField(row),
                                 ageField(listing.dating(at)), listing.dating(at).author});
    }
    return table;
}

RecordTable tableOfSiteGroups(const std::vector<SiteRow>& rows, const LedgerListing& listing,
                              bool isByFile)
{
    using enum RecordColumn::Kind;
    RecordTable table{
        {{isByFile ? QObject::tr("File") : QObject::tr("Reason"), isByFile ? Path : Text},
         {QObject::tr("Sites"), Number, 6},
         {QObject::tr("Reach"), Number, 6},
         {QObject::tr("Oldest"), Number, 9}}};
    for (const SiteRow& row : rows) {
        const auto oldest = std::ranges::max(
            row.sites, {}, [&](std::size_t at) { return ageField(listing.dating(at)).number; });
        table.records.push_back({row.title, RecordField::count(row.sites.size()), reachField(row),
                                 ageField(listing.dating(oldest))});
    }
    return table;
}

} // namespace

SiteRows listSites(const LedgerListing& listing, const Matrix& matrix, const SiteChoice& choice)
{
    SiteRows listed{rowsOfChosenSites(listing, matrix, choice)};
    listed.siteCount = listed.rows.size();
    sortByReach(listed.rows);
    if (choice.grouping == SiteChoice::Grouping::None) {
        listed.table = tableOfSites(listed.rows, listing);
    } else {
        listed.rows = groupedSites(listed.rows, listing, choice.grouping);
        listed.table =
            tableOfSiteGroups(listed.rows, listing, choice.grouping == SiteChoice::Grouping::File);
    }
    return listed;
}

} // namespace crosshatch
