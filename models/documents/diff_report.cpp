#include "models/documents/diff_report.h"

#include "models/documents/cell_grid.h"
#include "models/documents/printable.h"
#include "models/documents/records.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

struct ChangeWording {
    Change change;
    const char* meaning;
    bool folded = false;
};

/// What a reader must act on comes first, and the usually long list of old failures last.
constexpr std::array<ChangeWording, changeNames.size() - 1> changeWordings{{
    {Change::Regression, "passed at the base, and failing now"},
    {Change::NewFailure, "failing now, and absent, skipped or expected to fail at the base"},
    {Change::NoBaseline, "failing, in a column or file that the base did not run"},
    {Change::Muted, "silenced, which fixes nothing"},
    {Change::Vanished, "gone from reports that are intact"},
    {Change::NotReported, "unknown, because a report is missing or damaged", true},
    {Change::StaleXFail, "expected to fail, and passing now"},
    {Change::Flaky, "passing only on a retry now"},
    {Change::Fixed, "passing now", true},
    {Change::Unmuted, "no longer skipped", true},
    {Change::Added, "new", true},
    {Change::StillFailing, "failing at the base too", true},
}};

Grid changesByDevice(const Matrix& matrix, std::span<const CellAddress> changed)
{
    std::map<std::uint32_t, ChangeCounts> counts;
    for (const CellAddress at : changed)
        ++counts[at.column][matrix.change(at)];
    Grid grid{{{"device"}}};
    for (const auto& wording : changeWordings)
        grid.headings.push_back({std::string(nameOf(wording.change)), Grid::Style::Number});
    for (const auto& [column, count] : counts) {
        auto& row = grid.rows.emplace_back(1, matrix.columns()[column].name);
        for (const auto& wording : changeWordings)
            row.push_back(count[wording.change] > 0 ? std::to_string(count[wording.change]) : "");
    }
    grid.dropEmptyColumns();
    return grid;
}

void addMovedTests(const Matrix& matrix, Chapter& chapter)
{
    const TestCatalog& catalog = matrix.catalog();
    const auto placeOf = [&](GroupId group) {
        const auto label = testLabel(catalog.group(group), "");
        return label.substr(0, label.size() - std::min<std::size_t>(label.size(), 2));
    };
    std::map<std::pair<GroupId, GroupId>, std::size_t> routes;
    std::size_t total = 0;
    for (const auto& [test, baseTest] : matrix.rows()) {
        if (test != baseTest) {
            ++routes[{catalog.groupOf(baseTest), catalog.groupOf(test)}];
            ++total;
        }
    }
    if (routes.empty())
        return;
    Grid grid{
        {{"from", Grid::Style::Code}, {"to", Grid::Style::Code}, {"tests", Grid::Style::Number}}};
    for (const auto& [route, count] : routes)
        grid.rows.push_back({placeOf(route.first), placeOf(route.second), std::to_string(count)});
    std::ranges::sort(grid.rows);
    chapter.sections.push_back({counted(total, "test") + ", each compared with its old self",
                                "moved",
                                {std::move(grid)},
                                true});
}

void writeDiffTable(const Matrix& matrix, const NoteBook& notes, std::vector<CellAddress> changed,
                    std::ostream& out)
{
    if (changed.empty()) {
        out << "No outcome changed.\n";
        return;
    }
    std::ranges::stable_sort(changed, {}, [&](CellAddress at) {
        return std::ranges::find(changeWordings, matrix.change(at), &ChangeWording::change);
    });
    Table table(Format::Table, out, {"change", "device", "before", "after", "test"});
    ChangeCounts counts;
    for (const CellAddress at : changed) {
        ++counts[matrix.change(at)];
        const auto oldSelf = matrix.movedFrom(at);
        const auto note = noteOn(notes, at);
        table.add({std::string(nameOf(matrix.change(at))), matrix.columns()[at.column].name,
                   std::string(nameOf(matrix.before(at).outcome)),
                   std::string(nameOf(matrix.after(at).outcome)),
                   matrix.reported(at).nodeId()
                       + (oldSelf ? " (was " + oldSelf->nodeId() + ")" : "")
                       + (note.empty() ? "" : " [" + note + "]")});
    }
    table.finish();
    // What matters most has scrolled away by now.
    std::vector<std::string> totals;
    for (const auto& wording : changeWordings) {
        if (const auto count = counts[wording.change]; count > 0)
            totals.push_back(std::to_string(count).append(" ").append(nameOf(wording.change)));
    }
    out << '\n' << joined(totals, ", ") << '\n';
}

} // namespace

Chapter diffChapter(const Matrix& matrix, const NoteBook& notes,
                    std::span<const CellAddress> changed, const ChangeVerdict& verdict)
{
    Chapter chapter{"Changes from " + runLabel(matrix.base()->info) + " to "
                    + runLabel(matrix.head().info)};
    chapter.sections.emplace_back().blocks.push_back(
        changed.empty() ? Block("No outcome changed.") : Block(changesByDevice(matrix, changed)));
    auto& summary = chapter.sections.back().blocks;
    summary.insert(summary.end(), verdict.gaps.begin(), verdict.gaps.end());
    addCaveats(matrix, chapter.sections.back());
    for (const auto& [change, meaning, folded] : changeWordings) {
        std::vector<CellAddress> cells;
        std::ranges::copy_if(
            changed, std::back_inserter(cells),
            [&, wanted = change](CellAddress at) { return matrix.change(at) == wanted; });
        if (!cells.empty()) {
            chapter.sections.push_back({counted(cells.size(), "cell") + ": " + meaning,
                                        std::string(nameOf(change)),
                                        {cellGrid(matrix, notes, cells)},
                                        folded});
        }
    }
    addMovedTests(matrix, chapter);
    return chapter;
}

void writeDiffLines(const Matrix& matrix, const NoteBook& notes,
                    std::span<const CellAddress> changed, const ChangeVerdict& verdict,
                    std::string_view filter, Format format, std::ostream& out)
{
    if (format == Format::Table) {
        writeDiffTable(matrix, notes, {changed.begin(), changed.end()}, out);
        for (const std::string& gap : verdict.gaps)
            out << printable(gap) << '\n';
        if (!filter.empty())
            out << printable(filterNotice(filter)) << '\n';
        return;
    }
    const auto outcomeOf = [](Cell cell) { return cell ? nameOf(cell.outcome) : ""; };
    RecordWriter records(
        format, out,
        cellKeys({"change", "before", "after", "moved_from", "message", "note", "filter"}));
    for (const CellAddress at : changed) {
        const auto oldSelf = matrix.movedFrom(at);
        records.cell(matrix, at).text(nameOf(matrix.change(at)));
        records.textOrNull(outcomeOf(matrix.before(at))).textOrNull(outcomeOf(matrix.after(at)));
        records.textOrNull(oldSelf ? oldSelf->nodeId() : "").text(matrix.message(at));
        records.textOrNull(noteOn(notes, at)).textOrNull(filter).end();
    }
}

} // namespace crosshatch
