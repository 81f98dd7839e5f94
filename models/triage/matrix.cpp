#include "models/triage/matrix.h"

#include "models/domain/error.h"
#include "models/triage/missing_reports.h"
#include "models/triage/moved_tests.h"

#include <algorithm>
#include <numeric>

namespace crosshatch {
namespace {

bool holds(const Run& run, TestId test)
{
    return std::ranges::any_of(
        run.columns, [&](const Column& column) { return static_cast<bool>(column.at(test)); });
}

} // namespace

std::string ReportedTest::nodeId() const
{
    return testLabel({spelling->file, "", spelling->className}, name);
}

Matrix::Matrix(TestCatalog catalog, std::optional<Run> base, Run head, const std::stop_token& stop,
               std::span<const FileRename> renames)
    : m_catalog(std::move(catalog)), m_base(std::move(base)), m_head(std::move(head))
{
    collectColumns();
    collectRows(renames);
    throwIfStopped(stop);
    sortRows();
    throwIfStopped(stop);
    if (m_base)
        classifyCells();
}

std::vector<CellAddress> Matrix::changedCells() const
{
    std::vector<CellAddress> cells;
    for (std::size_t cell = 0; cell < m_changes.size(); ++cell) {
        if (m_changes[cell] != Change::None)
            cells.push_back({static_cast<std::uint32_t>(cell / columnCount()),
                             static_cast<std::uint32_t>(cell % columnCount())});
    }
    return cells;
}

std::vector<CellAddress> Matrix::cellsThat(std::initializer_list<Change> changes) const
{
    auto cells = changedCells();
    std::erase_if(cells,
                  [&](CellAddress at) { return std::ranges::count(changes, change(at)) == 0; });
    return cells;
}

ReportedTest Matrix::reported(CellAddress at) const
{
    if (const Cell cell = after(at))
        return reportedIn(m_head, cell, m_rows[at.row].test);
    return reportedAtBase(at);
}

const Spelling* Matrix::spelling(CellAddress at) const
{
    if (const Cell cell = after(at))
        return &m_head.texts.spellings[raw(cell.spelling)];
    const Cell old = before(at);
    return old ? &m_base->texts.spellings[raw(old.spelling)] : nullptr;
}

ReportedTest Matrix::reportedAtBase(CellAddress at) const
{
    const Cell cell = before(at);
    return cell ? reportedIn(*m_base, cell, m_rows[at.row].baseTest) : ReportedTest{};
}

std::optional<ReportedTest> Matrix::movedFrom(CellAddress at) const
{
    const Cell old = before(at);
    if (!old || !after(at))
        return std::nullopt;
    const Row row = m_rows[at.row];
    const auto was = reportedIn(*m_base, old, row.baseTest);
    // A class that became device-generic keeps its row, but not its name.
    const bool sameKind = was.spelling->device.empty() == reported(at).spelling->device.empty();
    return row.test == row.baseTest && sameKind ? std::nullopt : std::optional(was);
}

std::string_view Matrix::message(CellAddress at) const
{
    return m_head.texts.messages[raw(after(at).message)];
}

std::string_view Matrix::messageAtBase(CellAddress at) const
{
    return m_base ? m_base->texts.messages[raw(before(at).message)] : "";
}

ReportedTest Matrix::reportedIn(const Run& run, Cell cell, TestId test) const
{
    const Spelling& spelling = run.texts.spellings[raw(cell.spelling)];
    return {&spelling, spelling.reportedName(m_catalog.name(test))};
}

void Matrix::collectColumns()
{
    std::map<std::string, ColumnView> byName;
    for (const Column& column : m_head.columns)
        byName[column.name()].head = &column;
    for (const ColumnSummary& summary : m_head.info.columns)
        byName[summary.name].outcomes = summary.counts;
    if (m_base) {
        for (const Column& column : m_base->columns)
            byName[column.name()].base = &column;
    }
    for (auto& [name, view] : byName) {
        view.name = name;
        m_columns.push_back(std::move(view));
    }
}

void Matrix::collectRows(std::span<const FileRename> renames)
{
    std::vector<TestId> gone;
    std::vector<TestId> arrived;
    for (std::uint32_t id = 0; id < m_catalog.tests().size(); ++id) {
        const TestId test{id};
        const bool inHead = holds(m_head, test);
        const bool inBase = m_base && holds(*m_base, test);
        if (inHead && (inBase || !m_base))
            m_rows.push_back({test, test});
        else if (inHead || inBase)
            (inHead ? arrived : gone).push_back(test);
    }

    const auto moves = pairMovedTests(m_catalog, gone, arrived, renames);
    std::vector<bool> moved(m_catalog.tests().size());
    for (const auto& [from, to] : moves) {
        m_rows.push_back({to, from});
        moved[raw(from)] = moved[raw(to)] = true;
    }
    for (const auto* tests : {&gone, &arrived}) {
        for (const TestId test : *tests) {
            if (!moved[raw(test)])
                m_rows.push_back({test, test});
        }
    }
}

/// Group by group, since runners mostly report a class's tests in order already.
void Matrix::sortRows()
{
    std::vector<std::vector<Row>> rowsOfGroup(m_catalog.groups().size());
    for (const Row row : m_rows)
        rowsOfGroup.at(raw(m_catalog.groupOf(row.test))).push_back(row);
    std::vector<std::uint32_t> order(rowsOfGroup.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](auto group) { return rowsOfGroup[group].empty(); });
    std::ranges::sort(order, {}, [&](auto group) { return m_catalog.group(GroupId{group}); });

    m_rows.clear();
    const auto nameOfRow = [&](const Row& row) { return m_catalog.name(row.test); };
    for (const auto group : order) {
        auto& rows = rowsOfGroup[group];
        if (!std::ranges::is_sorted(rows, {}, nameOfRow))
            std::ranges::sort(rows, {}, nameOfRow);
        m_rows.insert(m_rows.end(), rows.begin(), rows.end());
    }
}

void Matrix::classifyCells()
{
    m_changes.resize(m_rows.size() * m_columns.size());
    for (std::uint32_t column = 0; column < columnCount(); ++column) {
        ColumnView& view = m_columns[column];
        MissingReports missing(view.name, m_base->texts.reports, m_head.texts.reports);
        for (std::uint32_t row = 0; row < rowCount(); ++row) {
            const Cell old = before({row, column});
            const Cell current = after({row, column});
            if (old && current)
                missing.noteSurvivor(old.report, current.report);
        }
        for (std::uint32_t row = 0; row < rowCount(); ++row) {
            const Cell old = before({row, column});
            Change change = classify(old.outcome, after({row, column}).outcome);
            if (change == Change::Vanished && missing.isMissingOrDamaged(old.report))
                change = Change::NotReported;
            m_changes[row * m_columns.size() + column] = change;
            ++view.changes[change];
        }
    }
}

} // namespace crosshatch
