#include "models/triage/matrix.h"

#include "models/domain/error.h"
#include "models/domain/parallel.h"
#include "models/suite/test_identity.h"
#include "models/triage/aligned_rows.h"
#include "models/triage/counterpart_columns.h"
#include "models/triage/missing_reports.h"
#include "models/triage/moved_tests.h"
#include "models/triage/unknown_results.h"

#include <algorithm>
#include <numeric>

namespace crosshatch {
namespace {

/// A branch on outcomes is guessed wrong for every fourth cell.
constexpr auto changeTable = [] {
    constexpr std::size_t size = reportedOutcomes.size() + 1;
    std::array<std::array<Change, size>, size> table{};
    for (std::size_t before = 0; before < size; ++before) {
        for (std::size_t after = 0; after < size; ++after)
            table[before][after] =
                classify(static_cast<Outcome>(before), static_cast<Outcome>(after));
    }
    return table;
}();

/// By test.
std::vector<bool> testsHeldBy(const Run* run, const TestCatalog& catalog)
{
    std::vector<bool> held(catalog.tests().size());
    for (const Column& column : run ? std::span(run->columns) : std::span<const Column>()) {
        for (const TestId test : column.tests())
            held[raw(test)] = true;
    }
    return held;
}

RecordedKey recordedKeyOf(const ReportedTest& test)
{
    return recordedKey(rowFile(test.nameForm->file), test.nameForm->className, test.name);
}

} // namespace

std::string ReportedTest::nodeId() const
{
    return testLabel({nameForm->file, "", nameForm->className}, name);
}

Matrix::Matrix(TestCatalog catalog, std::optional<Run> base, Run head, const std::stop_token& stop,
               std::span<const FileRename> renames, const FileTest& baseHadFile)
    : m_catalog(std::move(catalog)), m_base(std::move(base)), m_head(std::move(head))
{
    if (m_base)
        alignRows(*m_base, m_head, m_catalog);
    collectColumns();
    collectOmissions();
    collectRows(renames);
    throwIfStopped(stop);
    sortRows();
    collectOccupancy();
    throwIfStopped(stop);
    if (m_base)
        classifyCells(baseHadFile);
}

std::vector<CellAddress> Matrix::cellsThat(std::initializer_list<Change> changes) const
{
    auto cells = changedCells();
    std::erase_if(cells,
                  [&](CellAddress at) { return std::ranges::count(changes, change(at)) == 0; });
    return cells;
}

std::vector<CellAddress> Matrix::resultsWhere(const std::function<bool(CellAddress)>& holds) const
{
    std::vector<CellAddress> cells;
    for (std::uint32_t row = 0; row < rowCount(); ++row) {
        for (const std::uint32_t column : columnsOf(row)) {
            if (holds({row, column}))
                cells.push_back({row, column});
        }
    }
    return cells;
}

std::vector<std::uint32_t> Matrix::rowsOf(std::uint32_t column) const
{
    std::vector<std::uint32_t> own;
    if (const Column* results = m_columns[column].head) {
        for (const TestId test : results->tests())
            own.push_back(m_rowOfTest[raw(test)]);
    }
    std::ranges::sort(own);
    return own;
}

ReportedTest Matrix::reported(CellAddress at) const
{
    if (const Cell cell = after(at))
        return reportedIn(m_head, cell, m_rows[at.row].test);
    return reportedAtBase(at);
}

const NameForm* Matrix::nameForm(CellAddress at) const
{
    if (const Cell cell = after(at))
        return &m_head.texts.nameForms[raw(cell.nameForm)];
    const Cell old = before(at);
    return old ? &m_base->texts.nameForms[raw(old.nameForm)] : nullptr;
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
    // A class that became device-generic keeps its row, but not its name.
    const bool sameKind =
        m_base->texts.nameForms[raw(old.nameForm)].device.empty() == nameForm(at)->device.empty();
    if (row.test == row.baseTest && sameKind)
        return std::nullopt;
    return reportedIn(*m_base, old, row.baseTest);
}

std::string_view Matrix::message(CellAddress at) const
{
    return m_head.texts.messages[raw(after(at).message)];
}

std::string_view Matrix::messageAtBase(CellAddress at) const
{
    return m_base ? m_base->texts.messages[raw(before(at).message)] : "";
}

const Recording* Matrix::recordingAt(CellAddress at) const
{
    const Cell cell = after(at);
    return cell ? m_head.texts.reports[raw(cell.report)].recording.get() : nullptr;
}

std::optional<RecordedTest> Matrix::recordedAt(CellAddress at) const
{
    const Recording* recording = recordingAt(at);
    return recording ? recording->find(recordedKeyOf(reported(at))) : std::nullopt;
}

std::optional<Omission> Matrix::omissionOf(const ReportedTest& test, std::uint32_t column) const
{
    const auto& omissions = m_omissions[column];
    const auto found = omissions.empty() ? omissions.end() : omissions.find(recordedKeyOf(test));
    return found == omissions.end() ? std::nullopt : std::optional(found->second);
}

ReportedTest Matrix::reportedIn(const Run& run, Cell cell, TestId test) const
{
    const NameForm& nameForm = run.texts.nameForms[raw(cell.nameForm)];
    return {&nameForm, nameForm.reportedName(m_catalog.name(test))};
}

void Matrix::collectColumns()
{
    std::map<std::string, ColumnView> byName;
    for (const Column& column : m_head.columns)
        byName[column.name()].head = &column;
    for (const ColumnSummary& summary : m_head.info.columns)
        byName[summary.name].outcomes = summary.counts;
    if (m_base) {
        std::set<const Column*> compared;
        for (auto& [name, view] : byName)
            compared.insert(view.base = counterpartIn(*m_base, m_head, name));
        for (const Column& column : m_base->columns) {
            if (!compared.contains(&column))
                byName[column.name()].base = &column;
        }
    }
    for (auto& [name, view] : byName) {
        view.name = name;
        m_columns.push_back(std::move(view));
    }
}

void Matrix::collectOmissions()
{
    m_omissions.resize(m_columns.size());
    for (const ReportInfo& report : m_head.texts.reports) {
        for (std::size_t column = 0; report.recording && column < m_columns.size(); ++column) {
            if (std::ranges::count(report.columns, m_columns[column].name) == 0)
                continue;
            // One shard deselects what another never finishes.
            for (const auto& [key, omission] : report.recording->omitted)
                m_omissions[column][key] = std::max(m_omissions[column][key], omission);
        }
    }
}

void Matrix::collectRows(std::span<const FileRename> renames)
{
    std::vector<TestId> gone;
    std::vector<TestId> arrived;
    std::vector<TestId> stayed;
    const auto ofHead = testsHeldBy(&m_head, m_catalog);
    const auto ofBase = testsHeldBy(base(), m_catalog);
    for (std::uint32_t id = 0; id < m_catalog.tests().size(); ++id) {
        const TestId test{id};
        const bool inHead = ofHead[id];
        const bool inBase = ofBase[id];
        if (inHead && (inBase || !m_base))
            stayed.push_back(test);
        else if (inHead || inBase)
            (inHead ? arrived : gone).push_back(test);
    }

    const auto moves = pairMovedTests(m_catalog, gone, arrived, stayed, renames);
    m_rows.reserve(stayed.size() + gone.size() + arrived.size());
    for (const TestId test : stayed)
        m_rows.push_back({test, test});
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

    const auto nameOfRow = [&](const Row& row) { return m_catalog.name(row.test); };
    forEachInParallel(order.size(), [&](std::size_t at) {
        auto& rows = rowsOfGroup[order[at]];
        // Tests that a later run or column added have the highest ids.
        const auto added = std::ranges::is_sorted_until(rows, {}, nameOfRow);
        std::ranges::sort(added, rows.end(), {}, nameOfRow);
        std::ranges::inplace_merge(rows, added, {}, nameOfRow);
    });
    m_rows.clear();
    for (const auto group : order)
        m_rows.insert(m_rows.end(), rowsOfGroup[group].begin(), rowsOfGroup[group].end());
}

void Matrix::collectOccupancy()
{
    m_rowOfTest.resize(m_catalog.tests().size());
    for (std::uint32_t row = 0; row < rowCount(); ++row)
        m_rowOfTest[raw(m_rows[row].test)] = m_rowOfTest[raw(m_rows[row].baseTest)] = row;
    constexpr std::uint32_t fewColumns = 12;
    if (columnCount() <= fewColumns) {
        m_occupancy = Occupancy(rowCount(), columnCount());
        return;
    }
    std::vector<std::vector<std::uint32_t>> rowsOfColumns(columnCount());
    for (std::uint32_t column = 0; column < columnCount(); ++column) {
        const ColumnView& view = m_columns[column];
        rowsOfColumns[column] = rowsOf(column);
        for (const TestId test : view.base ? view.base->tests() : std::vector<TestId>()) {
            if (!after({m_rowOfTest[raw(test)], column}))
                rowsOfColumns[column].push_back(m_rowOfTest[raw(test)]);
        }
    }
    m_occupancy = Occupancy(rowCount(), rowsOfColumns);
}

void Matrix::classifyCells(const FileTest& baseHadFile)
{
    std::vector<MissingReports> missing;
    missing.reserve(m_columns.size());
    for (const ColumnView& view : m_columns)
        missing.emplace_back(view.base ? view.base->name() : view.name, m_base->texts.reports,
                             view.name, m_head.texts.reports);
    m_changes.resize(m_occupancy.slotCount());
    const auto changeAt = [&](CellAddress at) -> Change& {
        return m_changes[m_occupancy.slotOf(at.row, at.column).value()];
    };
    for (std::uint32_t row = 0; row < rowCount(); ++row) {
        for (const std::uint32_t column : columnsOf(row)) {
            const CellAddress at{row, column};
            const Cell old = before(at);
            const Cell current = after(at);
            if (current)
                missing[at.column].noteResult(current.report, current.outcome);
            if (old && current)
                missing[at.column].noteSurvivor(old.report, current.report);
            else if (old)
                missing[at.column].noteAbsence(old.report);
            if (const Change change = changeTable[raw(old.outcome)][raw(current.outcome)];
                change != Change::None) {
                changeAt(at) = change;
                m_changed.push_back(at);
            }
        }
    }
    for (const CellAddress at : cellsBehindBrokenSetUp(*this))
        changeAt(at) = Change::NotReported;
    for (const CellAddress at : cellsWithoutBaseline(*this, baseHadFile))
        changeAt(at) = Change::NoBaseline;
    for (ColumnView& view : m_columns)
        view.changes[Change::None] = m_rows.size();
    for (const CellAddress at : m_changed) {
        Change& change = changeAt(at);
        if (change == Change::Vanished
            && (missing[at.column].isMissingOrDamaged(before(at).report)
                || (!m_omissions[at.column].empty() && omissionOf(reportedAtBase(at), at.column))))
            change = Change::NotReported;
        --m_columns[at.column].changes[Change::None];
        ++m_columns[at.column].changes[change];
    }
}

} // namespace crosshatch
