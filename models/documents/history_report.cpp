#include "models/documents/history_report.h"

#include "models/documents/records.h"
#include "models/domain/text.h"
#include "models/triage/failures/failure_text.h"

namespace crosshatch {
namespace {

std::string runAt(const CellHistory& history, std::optional<std::size_t> entry)
{
    return entry ? history.entries[*entry].run : "";
}

Section historySection(std::string heading, const CellHistory& history)
{
    using enum Grid::Style;
    Section section{std::move(heading)};
    section.blocks.assign(history.known.begin(), history.known.end());
    section.blocks.insert(section.blocks.end(), history.trials.begin(), history.trials.end());
    if (history.unsteady > 0)
        section.blocks.emplace_back("Unsteady in " + std::to_string(history.unsteady) + " of "
                                    + counted(history.ran, "run") + ".");

    Grid runs{{{"run"}, {"commit"}, {"outcome", Badge}, {"message", Message}, {"as", Code}}};
    for (auto entry = history.entries.rbegin(); entry != history.entries.rend(); ++entry)
        runs.rows.push_back({entry->run, entry->commit, std::string(nameOf(entry->outcome)),
                             headlineOf(entry->message), entry->movedFrom});
    runs.dropEmptyColumns();
    section.blocks.emplace_back(std::move(runs));

    if (!history.firstRed)
        return section;
    const auto start = "First red in " + runAt(history, history.firstRed);
    if (history.suspects.empty()) {
        section.blocks.emplace_back(start + ". No commits to suspect: " + history.whyNoSuspects
                                    + ".");
        return section;
    }
    section.blocks.emplace_back(start + ", " + counted(history.suspectCount, "commit") + " after "
                                + runAt(history, history.beforeRed) + ":");
    Grid commits{{{"commit"}, {"date"}, {"author"}, {"subject"}},
                 {},
                 history.suspectCount - history.suspects.size()};
    for (const CommitInfo& commit : history.suspects)
        commits.rows.push_back(
            {commit.id.substr(0, 7), commit.date(), commit.author, commit.subject});
    section.blocks.emplace_back(std::move(commits));
    return section;
}

void writeHistoryRecord(RecordWriter& record, const CellHistory& history)
{
    std::vector<JsonObject> runs;
    std::vector<std::string> outcomes;
    for (const HistoryEntry& entry : history.entries) {
        runs.emplace_back()
            .add("run", entry.run)
            .addOrNull("commit", entry.commit)
            .addOrNull("outcome", entry.outcome == Outcome::Absent ? "" : nameOf(entry.outcome))
            .addOrNull("moved_from", entry.movedFrom);
        outcomes.push_back(entry.run + ": " + std::string(nameOf(entry.outcome)));
    }
    std::vector<JsonObject> commits;
    std::vector<std::string_view> ids;
    for (const CommitInfo& commit : history.suspects) {
        commits.emplace_back()
            .add("commit", commit.id)
            .add("author", commit.author)
            .add("subject", commit.subject);
        ids.push_back(commit.id);
    }
    record.nested(runs, joined(outcomes, "; "));
    record.textOrNull(runAt(history, history.firstRed))
        .textOrNull(runAt(history, history.beforeRed));
    record.nested(commits, joined(ids, " ")).number(history.suspectCount);
    record.number(history.ran)
        .number(history.unsteady)
        .textOrNull(joined(history.known, "; "))
        .textOrNull(joined(history.trials, "; "))
        .end();
}

} // namespace

void writeHistories(const Matrix& matrix, std::span<const CellAddress> cells,
                    std::span<const CellHistory> histories, Format format, std::ostream& out)
{
    if (isForPrograms(format)) {
        RecordWriter records(format, out,
                             cellKeys({"runs", "first_red", "before_red", "suspects",
                                       "suspect_count", "ran", "unsteady", "known", "trials"}));
        for (std::size_t at = 0; at < cells.size(); ++at)
            writeHistoryRecord(records.cell(matrix, cells[at]), histories[at]);
        return;
    }
    Chapter chapter{"History of " + counted(cells.size(), "cell")};
    for (std::size_t at = 0; at < cells.size(); ++at) {
        chapter.sections.push_back(historySection(matrix.reported(cells[at]).nodeId() + " on "
                                                      + matrix.columns()[cells[at].column].name,
                                                  histories[at]));
    }
    writeDocument({"Crosshatch: history", {std::move(chapter)}}, format, out);
}

} // namespace crosshatch
