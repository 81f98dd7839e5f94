#pragma once

#include "models/domain/change.h"
#include "models/domain/file_rename.h"
#include "models/domain/run.h"
#include "models/domain/test_catalog.h"
#include "models/triage/occupancy.h"

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <unordered_map>

namespace crosshatch {

struct CellAddress {
    std::uint32_t row = 0;
    std::uint32_t column = 0;

    auto operator<=>(const CellAddress&) const = default;
};

/// A test as one runner wrote it.
struct ReportedTest {
    const NameForm* nameForm = nullptr;
    std::string name;

    std::string nodeId() const;
};

/// Takes the file of a row.
using FileTest = std::function<bool(std::string_view)>;

/// The tests and devices of a run, compared with a base run if there is one. Immutable, so any
/// thread may read it.
class Matrix {
public:
    struct Row {
        TestId test{};
        /// Differs from `test` for a test that moved.
        TestId baseTest{};
    };

    struct ColumnView {
        std::string name;
        /// Null in a run that lacks the column. The base's may have another name: see
        /// counterpartIn().
        const Column* base = nullptr;
        const Column* head = nullptr;
        OutcomeCounts outcomes;
        ChangeCounts changes;
    };

    /// `renames` and `baseHadFile` are what the repository says of the base, if there is one.
    Matrix(TestCatalog catalog, std::optional<Run> base, Run head, const std::stop_token& stop = {},
           std::span<const FileRename> renames = {}, const FileTest& baseHadFile = {});
    Matrix(const Matrix&) = delete;
    Matrix& operator=(const Matrix&) = delete;

    const TestCatalog& catalog() const { return m_catalog; }
    const Run& head() const { return m_head; }
    /// Null unless this is a comparison.
    const Run* base() const { return m_base ? &*m_base : nullptr; }
    /// Sorted by file, class and name.
    const std::vector<Row>& rows() const { return m_rows; }
    const std::vector<ColumnView>& columns() const { return m_columns; }
    std::uint32_t rowCount() const { return static_cast<std::uint32_t>(m_rows.size()); }
    std::uint32_t columnCount() const { return static_cast<std::uint32_t>(m_columns.size()); }

    GroupId groupOf(std::uint32_t row) const { return m_catalog.groupOf(m_rows[row].test); }

    Cell after(CellAddress at) const
    {
        const Column* column = m_columns[at.column].head;
        return column ? column->at(m_rows[at.row].test) : Cell{};
    }
    Cell before(CellAddress at) const
    {
        const Column* column = m_columns[at.column].base;
        return column ? column->at(m_rows[at.row].baseTest) : Cell{};
    }
    Change change(CellAddress at) const
    {
        const auto slot = m_base ? m_occupancy.slotOf(at.row, at.column) : std::nullopt;
        return slot ? m_changes[*slot] : Change::None;
    }
    /// In order. Neither run has a result in any other, so a loop over all cells can pass them by.
    std::span<const std::uint32_t> columnsOf(std::uint32_t row) const
    {
        return m_occupancy.columnsOf(row);
    }

    /// The cells in those columns for which `holds` is true, in the order of rows and columns.
    std::vector<CellAddress> resultsWhere(const std::function<bool(CellAddress)>& holds) const;
    /// Those in which the head has a result, in order.
    std::vector<std::uint32_t> rowsOf(std::uint32_t column) const;

    /// In the order of rows and columns.
    const std::vector<CellAddress>& changedCells() const { return m_changed; }
    std::vector<CellAddress> cellsThat(std::initializer_list<Change> changes) const;

    /// The head's name, else the base's. Its `nameForm` is null if neither has a result.
    ReportedTest reported(CellAddress at) const;
    /// That spelling alone, which costs no copy.
    const NameForm* nameForm(CellAddress at) const;
    /// As the base wrote it. Its `nameForm` is null if the base has no result.
    ReportedTest reportedAtBase(CellAddress at) const;
    /// The base's spelling of a test that moved, else nothing.
    std::optional<ReportedTest> movedFrom(CellAddress at) const;
    std::string_view message(CellAddress at) const;
    std::string_view messageAtBase(CellAddress at) const;

    /// That of the report behind the head's result; null if there is none.
    const Recording* recordingAt(CellAddress at) const;
    std::optional<RecordedTest> recordedAt(CellAddress at) const;
    /// Why the head has no result for a test of these names, if the recorder said.
    std::optional<Omission> omissionOf(const ReportedTest& test, std::uint32_t column) const;

private:
    void collectColumns();
    void collectOmissions();
    void collectRows(std::span<const FileRename> renames);
    void sortRows();
    void collectOccupancy();
    void classifyCells(const FileTest& baseHadFile);
    ReportedTest reportedIn(const Run& run, Cell cell, TestId test) const;

    TestCatalog m_catalog;
    std::optional<Run> m_base;
    Run m_head;
    std::vector<Row> m_rows;
    std::vector<ColumnView> m_columns;
    /// By the id of a test, in either run.
    std::vector<std::uint32_t> m_rowOfTest;
    Occupancy m_occupancy;
    /// By slot.
    std::vector<Change> m_changes;
    std::vector<CellAddress> m_changed;
    /// By column.
    std::vector<std::unordered_map<RecordedKey, Omission>> m_omissions;
};

using MatrixPtr = std::shared_ptr<const Matrix>;

} // namespace crosshatch
