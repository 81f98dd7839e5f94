#include "models/documents/review_report.h"

#include "models/documents/cell_grid.h"
#include "models/documents/records.h"
#include "models/domain/text.h"
#include "models/suite/plain_code.h"

#include <algorithm>

namespace crosshatch {
namespace {

constexpr std::size_t mostExcerpts = 4;
constexpr std::size_t mostExcerptLines = 8;

/// In the order of the kinds.
constexpr std::array<const char*, findingNames.size()> findingMeanings{
    "passed at the base, and fails now",
    "fails, and was absent, skipped or expected to fail at the base",
    "an entry that silenced a test was taken out, and the test fails",
    "a test lost the condition that skipped it, and fails",
    "tests are no longer generated for a device",
    "a device was enabled, but its tests are skipped",
    "a test mixes tensors of different devices",
    "red at the base too, but with another message",
    "an expected failure passes",
    "red in the same way at the base"};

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

std::string placeOfSource(const FindingSource& findingSource)
{
    return findingSource.location.place() + (findingSource.atBase ? " at the base" : "");
}

void addSourceBlocks(Section& section, const std::vector<FindingSource>& findingSources)
{
    if (findingSources.size() <= mostExcerpts) {
        for (const FindingSource& findingSource : findingSources) {
            section.blocks.emplace_back(
                Excerpt{std::string(findingSource.role) + ", " + placeOfSource(findingSource),
                        excerptOf(findingSource.location)});
        }
        return;
    }
    Grid grid{{{"evidence"}, {"place", Grid::Style::Code}, {"source", Grid::Style::Code}}};
    for (const FindingSource& findingSource : findingSources) {
        grid.rows.push_back({std::string(findingSource.role), placeOfSource(findingSource),
                             codeOnOneLine(findingSource.location.text())});
    }
    section.blocks.emplace_back(std::move(grid));
}

Grid findingsByKind(std::span<const Finding> findings)
{
    std::map<FindingKind, std::pair<std::size_t, std::size_t>> counts;
    for (const Finding& finding : findings) {
        ++counts[finding.kind].first;
        counts[finding.kind].second += finding.cells.size();
    }
    using enum Grid::Style;
    Grid grid{{{"finding", Badge}, {"causes", Number}, {"cells", Number}, {"meaning"}}};
    for (const auto& [kind, count] : counts)
        grid.rows.push_back({std::string(nameOf(kind)), std::to_string(count.first),
                             std::to_string(count.second), findingMeanings[raw(kind)]});
    return grid;
}

/// They are not the change's doing, so only those with a note are listed.
Section oldFailuresSection(const Matrix& matrix, const NoteBook& notes, const Finding& folded)
{
    Section section{folded.message, std::string(nameOf(folded.kind))};
    addNotedCells(matrix, notes, folded.cells, false, section);
    return section;
}

} // namespace

std::string blameOf(const Origin& origin, bool isLikely)
{
    using enum Origin::Certainty;
    if (origin.certainty == NoHistory)
        return "";
    const CommitInfo& commit = origin.commit;
    const auto culprit = origin.certainty == NotCommitted
                             ? "an edit that is not committed yet"
                             : commit.id.substr(0, 7) + " \"" + commit.subject + "\" ("
                                   + commit.author + ", " + commit.date() + ")";
    return (isLikely ? "Probably caused by " : "Caused by ") + culprit
           + (origin.certainty == AtOrBefore ? " or an earlier commit." : ".");
}

Chapter reviewChapter(const Matrix& matrix, const NoteBook& notes, const Review& review)
{
    const auto findings = withOldFailuresFolded(review.findings);
    const auto oldFailures = std::ranges::find(findings, FindingKind::BrokenAtBase, &Finding::kind);
    const std::span ofChange(findings.begin(), oldFailures);
    Section summary{.blocks = {review.verdict}};
    summary.blocks.insert(summary.blocks.end(), review.limits.begin(), review.limits.end());
    if (!ofChange.empty())
        summary.blocks.emplace_back(findingsByKind(ofChange));

    Chapter chapter{"Review of " + runLabel(matrix.head().info) + " against "
                        + runLabel(matrix.base()->info),
                    {std::move(summary)}};
    for (const Finding& finding : ofChange) {
        Section section{finding.message, std::string(nameOf(finding.kind))};
        if (auto blame = blameOf(finding.origin, finding.originIsLikely); !blame.empty())
            section.blocks.emplace_back(std::move(blame));
        if (!finding.certain)
            section.blocks.emplace_back(
                "Not certain: the results suggest it, but no source bears it out.");
        // Where the evidence is only the tests themselves, their names say as much.
        if (finding.kind > FindingKind::NewFailure)
            addSourceBlocks(section, finding.findingSources);
        section.blocks.emplace_back(cellGrid(matrix, notes, finding.cells));
        chapter.sections.push_back(std::move(section));
    }
    if (oldFailures != findings.end())
        chapter.sections.push_back(oldFailuresSection(matrix, notes, *oldFailures));
    return chapter;
}

void writeReviewRecords(const Matrix& matrix, const NoteBook& notes,
                        std::span<const Finding> findings, std::string_view filter, Format format,
                        std::ostream& out)
{
    RecordWriter records(format, out,
                         cellKeys({"finding", "group", "commit", "origin", "certain", "message",
                                   "evidence", "note", "filter"}));
    std::size_t group = 0;
    for (const Finding& finding : findings) {
        ++group;
        std::vector<JsonObject> evidence;
        std::vector<std::string> places;
        for (const FindingSource& findingSource : finding.findingSources) {
            const auto& [role, location, atBase] = findingSource;
            evidence.emplace_back()
                .add("role", role)
                .add("file", location.file->path)
                .add("line", location.line)
                .add("revision", atBase ? "base" : "head");
            places.push_back(std::string(role) + ": " + placeOfSource(findingSource));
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
                .textOrNull(filter)
                .end();
        }
    }
}

} // namespace crosshatch
