#include "models/documents/gap_report.h"

#include "models/documents/cell_grid.h"
#include "models/documents/records.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// Rounded down, so that 100.0% means no gap at all.
std::string passingShare(const GapPart& part)
{
    if (part.expected == 0)
        return "";
    const auto permille = 1000 * (part.expected - part.cells.size()) / part.expected;
    return std::to_string(permille / 10) + "." + std::to_string(permille % 10) + "%";
}

Grid gapGrid(Grid::Heading first)
{
    Grid grid{{std::move(first), {"gap", Grid::Style::Number}}};
    for (const auto name : shortfallNames)
        grid.headings.push_back({std::string(name), Grid::Style::Number});
    grid.headings.push_back({"out of", Grid::Style::Number});
    grid.headings.push_back({"passing", Grid::Style::Share});
    return grid;
}

std::vector<std::string> gapRow(std::string label, const GapPart& part)
{
    std::vector<std::string> row{std::move(label), std::to_string(part.cells.size())};
    for (const auto count : part.counts.values)
        row.push_back(std::to_string(count));
    row.push_back(std::to_string(part.expected));
    row.push_back(passingShare(part));
    return row;
}

Grid gapAlong(GapAxis axis, const std::vector<GapPart>& parts)
{
    const Grid::Heading first{std::string(gapAxisNames[raw(axis)]), Grid::Style::Code};
    Grid grid = gapGrid(first);
    for (const GapPart& part : std::span(parts).first(std::min(parts.size(), mostRowsShown)))
        grid.rows.push_back(gapRow(part.label.empty() ? "(none in the name)" : part.label, part));
    grid.omitted = parts.size() - grid.rows.size();
    // A cause is of one kind, and no test that passes has one.
    if (axis == GapAxis::Cause) {
        grid.headings = {grid.headings[1], first};
        for (auto& row : grid.rows)
            row = {row[1], row[0]};
    }
    return grid;
}

/// They need no reference, so each column may have a section, the reference too.
void addMissingKernels(const Matrix& matrix, const BackendGap& gap, bool saysIfNone,
                       Chapter& chapter)
{
    const auto sections = chapter.sections.size();
    for (std::size_t column = 0; column < gap.kernels.size(); ++column) {
        const std::span kernels = gap.kernels[column];
        if (kernels.empty())
            continue;
        Grid grid{{{"blocks", Grid::Style::Number}, {"kernel", Grid::Style::Code}, {"dtypes"}}};
        for (const MissingKernel& kernel : kernels.first(std::min(kernels.size(), mostRowsShown)))
            grid.rows.push_back(
                {std::to_string(kernel.cells.size()), kernel.name, joined(kernel.dtypes, ", ")});
        grid.omitted = kernels.size() - grid.rows.size();
        grid.dropEmptyColumns();
        Section section{matrix.columns()[column].name + ": "
                        + counted(kernels.size(), "missing kernel")};
        section.blocks.emplace_back(std::move(grid));
        chapter.sections.push_back(std::move(section));
    }
    if (saysIfNone && chapter.sections.size() == sections)
        chapter.sections.back().blocks.emplace_back("No failure names a missing kernel.");
}

} // namespace

std::string describeFilesNotRun(const Matrix& matrix, const ColumnGap& gap)
{
    return "Not counted: " + counted(gap.testsNotRun(), "test") + " in "
           + counted(gap.filesNotRun.size(), "file") + " of which "
           + matrix.columns()[gap.column].name + " has no results.";
}

Chapter gapChapter(const Matrix& matrix, const NoteBook& notes, const BackendGap& gap,
                   std::span<const GapAxis> axes, bool listsCells)
{
    const auto& reference = matrix.columns()[gap.reference].name;
    Chapter chapter{"Backend gap of " + runLabel(matrix.head().info) + " against " + reference};
    Grid summary = gapGrid({"device"});
    for (const ColumnGap& column : gap.columns)
        summary.rows.push_back(gapRow(matrix.columns()[column.column].name, column.whole));
    chapter.sections.emplace_back().blocks =
        gap.columns.empty()
            ? std::vector<Block>{"There is nothing to compare with " + reference + "."}
            : std::vector<Block>{"Tests that pass on " + reference + ", but not on the others.",
                                 std::move(summary)};
    for (const ColumnGap& column : gap.columns) {
        if (!column.filesNotRun.empty())
            chapter.sections.back().blocks.emplace_back(describeFilesNotRun(matrix, column));
    }
    addCaveats(matrix, chapter.sections.back());
    const bool hasKernels = std::ranges::count(axes, GapAxis::Kernel) > 0;
    if (hasKernels)
        addMissingKernels(matrix, gap, axes.size() == 1, chapter);
    for (const ColumnGap& column : gap.columns) {
        if (column.whole.cells.empty() || (hasKernels && axes.size() == 1 && !listsCells))
            continue;
        Section section{matrix.columns()[column.column].name + ": "
                        + counted(column.whole.cells.size(), "test") + " short"};
        section.folded = gap.columns.size() > 1;
        for (const GapAxis axis : axes) {
            if (axis != GapAxis::Kernel)
                section.blocks.emplace_back(gapAlong(axis, column.by(axis)));
        }
        addNotedCells(matrix, notes, column.whole.cells, listsCells, section);
        chapter.sections.push_back(std::move(section));
    }
    return chapter;
}

void writeGapRecords(const Matrix& matrix, const NoteBook& notes, const BackendGap& gap,
                     std::span<const GapAxis> axes, std::string_view filter, Format format,
                     std::ostream& out)
{
    Table::Row keys{"device", "reference", "by", "label", "expected", "gap"};
    keys.insert(keys.end(), shortfallNames.begin(), shortfallNames.end());
    keys.insert(keys.end(), {"notes", "not_run", "blocked", "dtypes", "filter"});
    RecordWriter records(format, out, keys);
    const auto write = [&](std::size_t column, std::string_view axis, const GapPart& part,
                           std::size_t notRun = 0, const MissingKernel& kernel = {}) {
        records.text(matrix.columns()[column].name).text(matrix.columns()[gap.reference].name);
        records.text(axis).textOrNull(part.label).number(part.expected).number(part.cells.size());
        for (const auto count : part.counts.values)
            records.number(count);
        records.textOrNull(notesOn(notes, part.cells)).number(notRun);
        records.number(kernel.cells.size()).textOrNull(joined(kernel.dtypes, ", "));
        records.textOrNull(filter).end();
    };
    for (const ColumnGap& column : gap.columns) {
        write(column.column, "device", column.whole, column.testsNotRun());
        for (const GapAxis axis : axes) {
            if (axis == GapAxis::Kernel)
                continue;
            for (const GapPart& part : column.by(axis))
                write(column.column, gapAxisNames[raw(axis)], part);
            if (axis != GapAxis::File)
                continue;
            for (const GapPart& file : column.filesNotRun)
                write(column.column, "file", {file.label}, file.cells.size());
        }
    }
    if (std::ranges::count(axes, GapAxis::Kernel) == 0)
        return;
    for (std::size_t column = 0; column < gap.kernels.size(); ++column) {
        for (const MissingKernel& kernel : gap.kernels[column])
            write(column, "kernel", gapOfKernel(matrix, kernel, gap.reference), 0, kernel);
    }
}

void writeGapCells(const Matrix& matrix, const NoteBook& notes, const BackendGap& gap,
                   const NameFacets& facets, std::string_view filter, Format format,
                   std::ostream& out)
{
    RecordWriter records(
        format, out, cellKeys({"reference", "outcome", "op", "dtype", "cause", "note", "filter"}));
    std::vector<std::string_view> causeOfRow(matrix.rowCount());
    for (const ColumnGap& column : gap.columns) {
        for (const GapPart& cause : column.by(GapAxis::Cause)) {
            for (const CellAddress at : cause.cells)
                causeOfRow[at.row] = cause.label;
        }
        for (const CellAddress at : column.whole.cells) {
            const Cell cell = matrix.after(at);
            records.cell(matrix, at).text(matrix.columns()[gap.reference].name);
            records.textOrNull(cell ? nameOf(cell.outcome) : "");
            records.textOrNull(facets.op(at.row)).textOrNull(facets.dtype(at.row));
            records.text(causeOfRow[at.row]).textOrNull(noteOn(notes, at));
            records.textOrNull(filter).end();
        }
    }
}

} // namespace crosshatch
