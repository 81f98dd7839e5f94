#include "importers/results/columns/report_placer.h"

#include "importers/results/columns/sibling_columns.h"
#include "importers/results/rows/parameter_rows.h"
#include "importers/results/rows/row_conflicts.h"
#include "models/domain/freed_memory.h"
#include "models/domain/parallel.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <utility>

namespace crosshatch {
namespace {

/// One share for each column that the report's tests belong to.
std::vector<ColumnShare> sharesOf(PendingReport& report, const RunFacts& facts,
                                  const ColumnChooser& chooser, TestCatalog& catalog,
                                  NameFormTable& nameForms)
{
    struct Place {
        std::size_t share = 0;
        /// Its text and tail are those of the first test that went there.
        DeviceParameter parameter;
    };
    std::vector<ColumnShare> shares;
    std::map<std::tuple<std::string, std::string, bool>, Place> byDevice;
    const auto placeOf = [&](const NameForm& nameForm) -> const Place& {
        const DeviceParameter& parameter = nameForm.parameter;
        const auto device = nameForm.deviceInName();
        const auto [entry, isNew] =
            byDevice.try_emplace({device, parameter.name, parameter.text.empty()});
        if (!isNew)
            return entry->second;
        const auto choice = parameter ? chooser.choose(report.origin, parameter)
                                      : chooser.choose(report.origin, device);
        const auto column = facts.corrected(choice.column);
        auto share = std::ranges::find(shares, column, &ColumnShare::column);
        if (share == shares.end()) {
            const bool isGuess = !isUsersChoice(choice.reason) && column == choice.column;
            share = shares.insert(share, {&report.info, column, isGuess});
        }
        share->reasons.insert(choice.reason);
        return entry->second = {static_cast<std::size_t>(share - shares.begin()),
                                disownsParameter(choice.column, column) ? DeviceParameter()
                                                                        : choice.parameter};
    };

    if (report.attempts.empty())
        placeOf({});
    std::unordered_map<NameFormId, const Place*> byNameForm;
    for (const Attempt& attempt : report.attempts) {
        if (const auto [entry, isNew] = byNameForm.try_emplace(attempt.nameForm); isNew)
            entry->second = &placeOf(nameForms[attempt.nameForm]);
    }
    if (shares.size() == 1 && !report.mayHaveParameters) {
        shares.front().attempts = std::move(report.attempts);
        return shares;
    }
    for (Attempt attempt : std::exchange(report.attempts, {})) {
        const Place& place = *byNameForm[attempt.nameForm];
        if (const DeviceParameter& own = nameForms[attempt.nameForm].parameter) {
            DeviceParameter placed = place.parameter.text.empty() ? place.parameter : own;
            placed.isOfMachine = place.parameter.isOfMachine;
            setDeviceParameter(attempt, placed, catalog, nameForms);
        }
        shares[place.share].attempts.push_back(attempt);
    }
    return shares;
}

void fillColumns(RunRecords& run, const std::map<std::string, std::vector<ColumnShare*>>& placed)
{
    std::vector<std::pair<std::vector<Attempt>*, const std::vector<ColumnShare*>*>> work;
    work.reserve(placed.size());
    for (const auto& [column, shares] : placed)
        work.emplace_back(&run.columns[column], &shares);
    forEachInParallel(work.size(), [&](std::size_t at) {
        const auto [column, shares] = work[at];
        std::size_t size = column->size();
        for (const ColumnShare* share : *shares)
            size += share->attempts.size();
        column->reserve(size);
        constexpr std::size_t mostHeldTwice = 50'000;
        std::size_t returned = column->size();
        for (ColumnShare* share : *shares) {
            column->insert(column->end(), share->attempts.begin(), share->attempts.end());
            share->attempts = std::vector<Attempt>();
            if (column->size() - returned > mostHeldTwice) {
                returnFreedMemory();
                returned = column->size();
            }
        }
        sortByTest(*column);
    });
}

} // namespace

PlacedReports placeReports(RunRecords& run, std::vector<PendingReport> reports,
                           const ColumnChooser& chooser, TestCatalog& catalog,
                           NameFormTable& nameForms)
{
    std::vector<std::vector<ColumnShare>> sharesOfReport;
    sharesOfReport.reserve(reports.size());
    std::vector<ColumnShare*> all;
    for (PendingReport& report : reports) {
        report.info.job = report.origin.key;
        for (ColumnShare& share :
             sharesOfReport.emplace_back(sharesOf(report, run.facts, chooser, catalog, nameForms)))
            all.push_back(&share);
    }
    PlacedReports placement{.movedReports = separateSiblings(run, all)};

    auto present = run.texts.placedReports();
    std::map<std::string, std::vector<ColumnShare*>> placed;
    for (std::size_t at = 0; at < reports.size(); ++at) {
        ReportInfo& info = reports[at].info;
        const auto earlierColumns = std::exchange(info.columns, {});
        const auto id =
            reports[at].id.value_or(ReportId{static_cast<std::uint32_t>(run.texts.reports.size())});
        for (ColumnShare& share : sharesOfReport[at]) {
            if (!share.attempts.empty()) {
                run.facts.columns[share.column].reasons.insert(share.reasons.begin(),
                                                               share.reasons.end());
                placement.reasons[share.column].merge(share.reasons);
            }
            if (present.emplace(info.digest, share.column).second)
                info.columns.push_back(share.column);
            if (std::ranges::count(info.columns, share.column) == 0)
                continue;
            for (Attempt& attempt : share.attempts)
                attempt.report = id;
            placed[share.column].push_back(&share);
        }
        if (reports[at].id) {
            placement.movedReports +=
                std::ranges::is_permutation(info.columns, earlierColumns) ? 0 : 1;
            run.texts.reports[raw(id)] = std::move(info);
        } else if (info.columns.empty()) {
            ++placement.repeatedReports;
        } else {
            ++placement.addedReports;
            run.texts.reports.push_back(std::move(info));
        }
    }
    fillColumns(run, placed);
    return placement;
}

std::vector<PendingReport> takeNewlyNamed(RunRecords& run, const JobDirectory& directory,
                                          const std::set<ReportId>& withNewBackend)
{
    const auto wasGiven = [&](const std::string& column) {
        return run.facts.columns[column].reasons.contains(std::string(givenColumnReason));
    };
    std::vector<PendingReport> taken;
    std::map<ReportId, std::size_t> places;
    for (std::uint32_t id = 0; id < run.texts.reports.size(); ++id) {
        ReportInfo& report = run.texts.reports[id];
        const bool isNewlyNamed =
            report.job.id != 0 && directory.originOf(report).key != report.job;
        if ((!isNewlyNamed && !withNewBackend.contains(ReportId{id}))
            || std::ranges::any_of(report.columns, wasGiven))
            continue;
        places[ReportId{id}] = taken.size();
        taken.push_back({.info = report, .mayHaveParameters = true, .id = ReportId{id}});
        report.columns.clear();
    }
    if (taken.empty())
        return taken;
    for (auto& [column, attempts] : run.columns) {
        std::erase_if(attempts, [&](const Attempt& attempt) {
            const auto found = places.find(attempt.report);
            if (found != places.end())
                taken[found->second].attempts.push_back(attempt);
            return found != places.end();
        });
    }
    return taken;
}

} // namespace crosshatch
