#include "models/documents/review_report.h"

#include "models/documents/cell_grid.h"
#include "models/documents/records.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

constexpr std::size_t mostExcerpts = 4;
constexpr std::size_t mostExcerptLines = 8;

/// The whole lines that hold a location, less their common indentation.
std::string excerptOf(const Location& location)
{
    const std::string_view text = location.file->text;
    const auto begin = location.begin == 0 ? 0 : text.rfind('\n', location.begin - 1) + 1;
    const auto end = std::min(text.find('\n', location.end), text.size());
    auto lines = split(text.substr(begin, end - begin), "\r\n");
    const auto indent = lines.empty() ? 0 : lines[0].find_first_not_of(" \t");
    for (auto& line : lines)
        line.remove_prefix(std::min({indent, line.find_first_not_of(" \t"), line.size()}));
    if (lines.size() > mostExcerptLines) {
        lines.resize(mostExcerptLines);
        lines.emplace_back("…");
    }
    return joined(lines, "\n");
}

std::string placeOfExhibit(const Exhibit& exhibit)
{
    return exhibit.location.place() + (exhibit.atBase ? " at the base" : "");
}

void addExhibitBlocks(Section& section, const std::vector<Exhibit>& exhibits)
{
    if (exhibits.size() <= mostExcerpts) {
        for (const Exhibit& exhibit : exhibits) {
            section.blocks.emplace_back(
                Excerpt{std::string(exhibit.role) + ", " + placeOfExhibit(exhibit),
                        excerptOf(exhibit.location)});
        }
        return;
    }
    Grid grid{{{"evidence"}, {"place", Grid::Style::Code}, {"source", Grid::Style::Code}}};
    for (const Exhibit& exhibit : exhibits) {
        grid.rows.push_back({std::string(exhibit.role), placeOfExhibit(exhibit),
                             joined(split(exhibit.location.text(), " \t\r\n"), " ")});
    }
    section.blocks.emplace_back(std::move(grid));
}

std::string blameOf(const Finding& finding)
{
    const Origin& origin = finding.origin;
    if (origin.certainty == Origin::Certainty::NoHistory)
        return "";
    std::string culprit = origin.certainty == Origin::Certainty::NotCommitted
                              ? "an edit that is not committed yet"
                              : commitLabel(origin.commit);
    if (origin.certainty == Origin::Certainty::AtOrBefore)
        culprit += " or an earlier commit";
    return finding.originIsLikely
               ? "Probably caused by " + culprit + ": nothing else edited the test or its helpers."
               : "Caused by " + culprit + ".";
}

Grid findingsByKind(std::span<const Finding> findings)
{
    std::map<FindingKind, std::pair<std::size_t, std::size_t>> counts;
    for (const Finding& finding : findings) {
        ++counts[finding.kind].first;
        counts[finding.kind].second += finding.cells.size();
    }
    using enum Grid::Style;
    Grid grid{{{"finding", Badge}, {"causes", Number}, {"cells", Number}}};
    for (const auto& [kind, count] : counts)
        grid.rows.push_back(
            {std::string(nameOf(kind)), std::to_string(count.first), std::to_string(count.second)});
    return grid;
}

/// No findings must not read as no harm.
std::size_t unexplainedFailures(const Matrix& matrix, std::span<const Finding> findings)
{
    std::set<CellAddress> explained;
    for (const Finding& finding : findings) {
        for (const CellAddress at : finding.cells) {
            if (isNewlyBroken(matrix.change(at)))
                explained.insert(at);
        }
    }
    std::size_t broken = 0;
    for (const auto& column : matrix.columns())
        broken += column.changes[Change::Regression] + column.changes[Change::NewFailure];
    return broken - explained.size();
}

} // namespace

std::string commitLabel(const CommitInfo& commit)
{
    return commit.id.substr(0, 7) + " \"" + commit.subject + "\" (" + commit.author + ", "
           + commit.date() + ")";
}

Chapter reviewChapter(const Matrix& matrix, const NoteBook& notes,
                      std::span<const Finding> findings, std::span<const std::string> limits)
{
    Section summary;
    summary.blocks.push_back(findings.empty() ? Block("No findings.")
                                              : Block(findingsByKind(findings)));
    if (const auto others = unexplainedFailures(matrix, findings); others > 0)
        summary.blocks.emplace_back("The diff has " + counted(others, "new failure")
                                    + " beside these findings.");
    summary.blocks.insert(summary.blocks.end(), limits.begin(), limits.end());

    Chapter chapter{"Review of " + runLabel(matrix.head().info) + " against "
                        + runLabel(matrix.base()->info),
                    {std::move(summary)}};
    for (const Finding& finding : findings) {
        Section section{finding.message,
                        std::string(nameOf(finding.kind)),
                        {},
                        finding.kind == FindingKind::BrokenAtBase};
        if (auto blame = blameOf(finding); !blame.empty())
            section.blocks.emplace_back(std::move(blame));
        addExhibitBlocks(section, finding.exhibits);
        section.blocks.emplace_back(cellGrid(matrix, notes, finding.cells));
        chapter.sections.push_back(std::move(section));
    }
    return chapter;
}

void writeReviewRecords(const Matrix& matrix, const NoteBook& notes,
                        std::span<const Finding> findings, Format format, std::ostream& out)
{
    RecordWriter records(format, out,
                         cellKeys({"finding", "group", "commit", "origin", "certain", "message",
                                   "evidence", "note"}));
    std::size_t group = 0;
    for (const Finding& finding : findings) {
        ++group;
        std::vector<JsonObject> evidence;
        std::vector<std::string> places;
        for (const Exhibit& exhibit : finding.exhibits) {
            const auto& [role, location, atBase] = exhibit;
            evidence.emplace_back()
                .add("role", role)
                .add("file", location.file->path)
                .add("line", location.line)
                .add("revision", atBase ? "base" : "head");
            places.push_back(std::string(role) + ": " + placeOfExhibit(exhibit));
        }
        const auto flat = joined(places, "; ");
        for (const CellAddress at : finding.cells) {
            records.cell(matrix, at).text(nameOf(finding.kind)).number(group);
            records.textOrNull(finding.commit())
                .text(finding.originIsLikely ? "likely" : nameOf(finding.origin.certainty))
                .truth(finding.certain);
            records.text(finding.message)
                .nested(evidence, flat)
                .textOrNull(noteOn(notes, at))
                .end();
        }
    }
}

} // namespace crosshatch
