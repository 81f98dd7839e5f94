#include "app/usecases/results/load_history.h"

#include "importers/history/revision_range.h"
#include "importers/results/jobs/ci_jobs.h"
#include "models/store/cell_reader.h"
#include "models/suite/dialect.h"
#include "models/triage/cell_keys.h"
#include "models/triage/moved_tests.h"
#include "models/trial/evidence.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace crosshatch {
namespace {

constexpr std::size_t mostSuspectsListed = 200;
/// A name that more tests than this share is no sign of a move.
constexpr std::size_t mostNamesakesTried = 40;

using NamesakeIndex = std::map<std::string, std::vector<TestId>, std::less<>>;

NamesakeIndex namesakesOf(const Matrix& matrix, std::span<const CellAddress> cells)
{
    const TestCatalog& catalog = matrix.catalog();
    NamesakeIndex namesakes;
    for (const CellAddress at : cells) {
        namesakes.try_emplace(std::string(catalog.name(matrix.rows()[at.row].test)));
        if (const auto other = otherKeyOf(matrix, at))
            namesakes.try_emplace(other->name);
    }
    for (std::uint32_t id = 0; id < catalog.tests().size(); ++id) {
        if (const auto found = namesakes.find(catalog.name(TestId{id})); found != namesakes.end())
            found->second.push_back(TestId{id});
    }
    return namesakes;
}

/// The id under which a run that lacks the cell's test has it, by the rules of the diff.
std::optional<TestId> otherSelfIn(CellReader& run, const Matrix& matrix, CellAddress at,
                                  const std::vector<TestId>& namesakes)
{
    const auto& column = matrix.columns()[at.column].name;
    const auto [test, baseTest] = matrix.rows()[at.row];
    if (baseTest != test && run.resultOf(column, baseTest).outcome != Outcome::Absent)
        return baseTest;
    if (namesakes.size() < 2 || namesakes.size() > mostNamesakesTried)
        return std::nullopt;
    std::vector<TestId> onlyThere;
    std::vector<TestId> onlyHere;
    std::vector<TestId> inBoth;
    for (const TestId id : namesakes) {
        const bool isHere = std::ranges::any_of(
            matrix.head().columns, [&](auto& one) { return static_cast<bool>(one.at(id)); });
        if (isHere != (run.resultOf(column, id).outcome != Outcome::Absent))
            (isHere ? onlyHere : onlyThere).push_back(id);
        else if (isHere)
            inBoth.push_back(id);
    }
    for (const auto& [from, to] : pairMovedTests(matrix.catalog(), onlyThere, onlyHere, inBoth)) {
        if (to == test)
            return from;
    }
    return std::nullopt;
}

HistoryEntry entryIn(CellReader& reader, const RunInfo& run, const Matrix& matrix, CellAddress at,
                     const NamesakeIndex& namesakes)
{
    const auto& column = matrix.columns()[at.column].name;
    const TestId test = matrix.rows()[at.row].test;
    HistoryEntry entry{run.name, run.commit};
    auto result = reader.resultOf(column, test);
    if (const auto key =
            result.outcome == Outcome::Absent ? otherKeyOf(matrix, at) : std::nullopt) {
        for (const TestId id : namesakes.at(key->name)) {
            if (matrix.catalog().placeOf(id) == TestGroup{key->file, key->suites, key->className})
                result = reader.resultOf(column, id);
        }
    }
    if (result.outcome == Outcome::Absent) {
        if (const auto other = otherSelfIn(reader, matrix, at,
                                           namesakes.find(matrix.catalog().name(test))->second)) {
            result = reader.resultOf(column, *other);
            entry.movedFrom = matrix.catalog().label(*other);
        }
    }
    entry.outcome = result.outcome;
    entry.message = reader.messageOf(result.shown);
    return entry;
}

void findSuspects(CellHistory& history, const HistoryEntry& good, const HistoryEntry& bad,
                  const std::optional<Repository>& repository, const std::stop_token& stop)
{
    if (good.commit.empty() || bad.commit.empty()) {
        history.whyNoSuspects =
            "the run " + (good.commit.empty() ? good : bad).run + " has no commit";
    } else if (!repository) {
        history.whyNoSuspects = "no repository was given";
    } else {
        try {
            const auto commits = commitsBetween(*repository, repository->resolve(good.commit),
                                                repository->resolve(bad.commit), stop);
            history.suspectCount = commits.size();
            for (const auto& commit :
                 std::span(commits).first(std::min(commits.size(), mostSuspectsListed)))
                history.suspects.push_back(repository->describe(commit));
            if (commits.empty())
                history.whyNoSuspects = bad.run + " has no commit that " + good.run + " lacks";
        } catch (const Error& error) {
            history.whyNoSuspects = error.what();
        }
    }
}

std::vector<std::string> whatListsKnow(const Matrix& matrix, CellAddress at)
{
    const auto [nameForm, name] = matrix.reported(at);
    if (!nameForm)
        return {};
    const Run& head = matrix.head();
    const Cell cell = matrix.after(at);
    const JobKey job = cell ? head.texts.reports[raw(cell.report)].job : JobKey{};
    std::vector<std::string> known;
    for (const CiJobs* jobs : partsOfDialects<&Dialect::jobs>()) {
        std::ranges::move(jobs->remarksOn(head.facts.lists, nameForm->className, name,
                                          matrix.columns()[at.column].name, job),
                          std::back_inserter(known));
    }
    return known;
}

} // namespace

std::vector<CellHistory> loadHistories(const std::filesystem::path& storeFile, const Matrix& matrix,
                                       std::span<const CellAddress> cells,
                                       const std::filesystem::path& repository,
                                       const std::stop_token& stop)
{
    const auto git = repository.empty() ? std::nullopt : std::optional(Repository(repository));
    const NamesakeIndex namesakes = namesakesOf(matrix, cells);
    std::vector<std::size_t> order(cells.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](auto one) {
        return std::pair(cells[one].column, matrix.rows()[cells[one].row].test);
    });

    std::vector<CellHistory> histories(cells.size());
    const Store store(storeFile);
    const auto consistent = store.snapshot();
    for (const RunInfo& run : store.runsBeside(matrix.head().info)) {
        CellReader reader(store, run);
        for (const std::size_t one : order) {
            throwIfStopped(stop);
            if (std::ranges::count(run.columns, matrix.columns()[cells[one].column].name,
                                   &ColumnSummary::name)
                == 0)
                continue;
            if (run.id == matrix.head().info.id)
                histories[one].current = histories[one].entries.size();
            histories[one].entries.push_back(entryIn(reader, run, matrix, cells[one], namesakes));
        }
    }

    std::map<std::pair<std::string, std::string>, CellHistory> ranges;
    for (const std::size_t one : order) {
        CellHistory& history = histories[one];
        analyseHistory(history);
        history.known = whatListsKnow(matrix, cells[one]);
        if (history.firstRed && history.beforeRed) {
            const HistoryEntry& good = history.entries[*history.beforeRed];
            const HistoryEntry& bad = history.entries[*history.firstRed];
            const auto [range, isNew] = ranges.try_emplace({good.run, bad.run});
            if (isNew)
                findSuspects(range->second, good, bad, git, stop);
            history.suspects = range->second.suspects;
            history.suspectCount = range->second.suspectCount;
            history.whyNoSuspects = range->second.whyNoSuspects;
        } else if (history.firstRed) {
            history.whyNoSuspects = "no earlier run has a result for it";
        }
    }
    addTrialsToHistories(store, matrix, cells, histories);
    return histories;
}

} // namespace crosshatch
