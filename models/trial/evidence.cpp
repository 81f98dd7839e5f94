#include "models/trial/evidence.h"

#include "models/domain/clock.h"
#include "models/domain/ids.h"
#include "models/domain/text.h"
#include "models/store/store.h"
#include "models/triage/cell_keys.h"
#include "models/trial/site_fingerprint.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::string historyLineOf(const TrialRecord& record)
{
    const bool isLift = record.kind == trialKindNames[raw(TrialKind::Lift)];
    return "Trial of " + dateOf(record.triedAt)
           + (record.commit.empty() ? "" : " at " + record.commit.substr(0, 10))
           + (isLift ? ", without its skip: " : ", with a patch: ") + record.verdict + " in "
           + triesInWords(static_cast<std::size_t>(record.tries))
           + (record.detail.empty() ? "" : " (" + record.detail + ")");
}

} // namespace

std::vector<TrialRecord> recordsOfVerdict(const Trial& trial, const TrialVerdict& verdict)
{
    std::vector<TrialRecord> records;
    for (std::size_t number = 0; number < trial.cells.size(); ++number) {
        const TrialCell& cell = trial.cells[number];
        const CellVerdict& own = verdict.cells[number];
        if (own.judgement == Judgement::NotRun || own.judgement == Judgement::Unchanged)
            continue;
        TrialRecord& record = records.emplace_back(TrialRecord{
            cell.key, std::string(trialKindNames[raw(trial.kind)]), trial.commit, own.triedAt,
            std::string(nameOf(own.judgement)), static_cast<std::int64_t>(own.tries), own.detail});
        for (const LiftedSite& site : cell.sites)
            record.sites.emplace_back(site.path, site.fingerprint);
    }
    return records;
}

SiteEvidence::SiteEvidence(std::span<const TrialRecord> records)
{
    Sites sites;
    for (const TrialRecord& record : records) {
        // A test that a second cause skips says nothing of the first.
        if (record.verdict == nameOf(Judgement::StillSkipped))
            continue;
        for (const auto& [path, fingerprint] : record.sites)
            sites[path][fingerprint][record.key] = {record.verdict == nameOf(Judgement::Freed),
                                                    record.triedAt};
    }
    m_sites = std::make_shared<Sites>(std::move(sites));
}

const SiteEvidence::Results& SiteEvidence::resultsOf(const Location& site) const
{
    static const Results none;
    const auto file = m_sites->find(site.file->path);
    if (file == m_sites->end() || !site.file->inRepository)
        return none;
    const auto own = file->second.find(siteFingerprint(site));
    return own == file->second.end() ? none : own->second;
}

std::vector<CellKey> SiteEvidence::passedWithout(const Location& site) const
{
    std::vector<CellKey> keys;
    for (const auto& [key, result] : resultsOf(site)) {
        if (result.passed)
            keys.push_back(key);
    }
    return keys;
}

std::string SiteEvidence::of(const Location& site) const
{
    std::map<std::string_view, std::vector<Result>> columns;
    for (const auto& [key, result] : resultsOf(site))
        columns[key.column].push_back(result);
    std::vector<std::string> clauses;
    for (const auto& [column, results] : columns) {
        const auto passed = std::ranges::count(results, true, &Result::passed);
        const auto share =
            passed == std::ssize(results)
                ? ""
                : std::to_string(passed) + " of " + std::to_string(results.size()) + " ";
        clauses.push_back((passed == 0 ? "still needed" : share + "passed without it") + " on "
                          + std::string(column) + " ("
                          + dateOf(std::ranges::max(results, {}, &Result::at).at) + ")");
    }
    return joined(clauses, "; ");
}

std::string SiteEvidence::after(const std::string& text, const Location& site) const
{
    const auto evidence = of(site);
    return text.empty() || evidence.empty() ? text + evidence : text + "; " + evidence;
}

void addTrialsToHistories(const Store& store, const Matrix& matrix,
                          std::span<const CellAddress> cells, std::span<CellHistory> histories)
{
    std::map<CellKey, std::vector<std::string>> lines;
    for (const TrialRecord& record :
         loadTrialRecords(store.database(), store.projectOf(matrix.head().info)))
        lines[record.key].push_back(historyLineOf(record));
    for (std::size_t number = 0; number < cells.size() && !lines.empty(); ++number) {
        if (const auto own = lines.find(keyOf(matrix, cells[number])); own != lines.end())
            histories[number].trials = own->second;
    }
}

} // namespace crosshatch
