#include "models/patch/actions/stored_cells.h"

#include "models/domain/error.h"
#include "models/suite/device_parameters.h"
#include "models/triage/causes/tracing.h"

#include <algorithm>
#include <optional>
#include <set>

namespace crosshatch {
namespace {

/// The node id of each result of those tests, with the column that it has if no device is taken
/// from its name. A run that was read by other rules may hold it so.
std::set<std::pair<std::string, std::string>> reportedResults(const Matrix& matrix,
                                                              const std::vector<bool>& tests)
{
    std::set<std::pair<std::string, std::string>> results;
    for (const CellAddress at : matrix.resultsWhere([&](CellAddress one) {
             return matrix.after(one) && tests[raw(matrix.rows()[one.row].test)];
         })) {
        const ReportedTest test = matrix.reported(at);
        results.emplace(test.nodeId(),
                        machineOf(matrix.columns()[at.column].name, test.nameForm->parameter));
    }
    return results;
}

} // namespace

std::pair<NameForm, std::string> StoredCell::names() const
{
    return unseen ? std::pair(unseen->nameForm, unseen->name) : supposedNameForm(*matrix, at);
}

std::string StoredCell::nodeId() const
{
    const auto [nameForm, name] = names();
    return ReportedTest{&nameForm, name}.nodeId();
}

std::string StoredCell::label() const
{
    return isGuess() ? unseen->standsFor : nodeId() + " on " + column();
}

bool StoredCell::operator<(const StoredCell& other) const
{
    if (unseen || other.unseen)
        return other.unseen && (!unseen || unseen->number < other.unseen->number);
    return std::pair(matrix->head().info.id, at)
           < std::pair(other.matrix->head().info.id, other.at);
}

std::vector<StoredCell> StoredCells::of(const std::vector<bool>& tests, const std::stop_token& stop)
{
    m_searched.resize(tests.size());
    std::vector<TestId> fresh;
    for (std::uint32_t id = 0; id < tests.size(); ++id) {
        if (tests[id] && !m_searched[id]) {
            fresh.push_back(TestId{id});
            m_searched[id] = true;
        }
    }
    if (!fresh.empty())
        searchOtherRuns(fresh, stop);

    std::vector<StoredCell> found;
    for (const CellAddress at : m_matrix.resultsWhere([&](CellAddress one) {
             return tests[raw(m_matrix.rows()[one.row].test)]
                    && (m_matrix.after(one) || m_matrix.before(one));
         }))
        found.push_back({&m_matrix, at});
    std::ranges::copy_if(m_found, std::back_inserter(found), [&](const StoredCell& other) {
        return tests[raw(other.matrix->rows()[other.at.row].test)];
    });
    return found;
}

void StoredCells::searchOtherRuns(const std::vector<TestId>& tests, const std::stop_token& stop)
{
    std::map<std::pair<std::string, TestId>, bool> hasPassed;
    std::optional<std::set<std::pair<std::string, std::string>>> ownResults;
    for (const RunInfo& info : m_store.otherRuns()) {
        throwIfStopped(stop);
        // Most runs have nothing new, which is much cheaper to see than their matrix is to make.
        std::map<TestId, std::vector<std::pair<std::string, bool>>> news;
        for (const Column& column : m_store.run(info).columns) {
            const Column* own = m_matrix.head().column(column.name());
            for (const TestId test : tests) {
                const Cell cell = column.at(test);
                if (!cell || (own && own->at(test)))
                    continue;
                const auto [known, isLatest] = hasPassed.try_emplace({column.name(), test});
                if (isLatest || (isGreen(cell.outcome) && !known->second))
                    news[test].emplace_back(column.name(), isLatest);
                known->second = known->second || isGreen(cell.outcome);
            }
        }
        if (news.empty())
            continue;
        MatrixPtr& other = m_others[info.id];
        if (!other)
            other = m_store.matrix(info);
        if (!ownResults)
            ownResults = reportedResults(m_matrix, m_searched);
        for (std::uint32_t row = 0; row < other->rowCount(); ++row) {
            const auto found = news.find(other->rows()[row].test);
            if (found == news.end())
                continue;
            for (const auto& [name, isLatest] : found->second) {
                const auto column =
                    std::ranges::find(other->columns(), name, &Matrix::ColumnView::name);
                if (column == other->columns().end())
                    continue;
                const StoredCell cell{
                    other.get(),
                    {row, static_cast<std::uint32_t>(column - other->columns().begin())},
                    isLatest};
                if (other->nameForm(cell.at)->parameter
                    || !ownResults->contains({cell.nodeId(), name}))
                    m_found.push_back(cell);
            }
        }
    }
}

} // namespace crosshatch
