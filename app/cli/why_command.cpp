#include "app/cli/chosen_cells.h"
#include "app/cli/commands.h"

#include <ostream>

namespace crosshatch {
namespace {

/// Only where it is certain: "at or before" a commit is not "in" it.
std::string introducingCommit(const Origin& origin)
{
    return origin.certainty == Origin::Certainty::Exact ? origin.commit.id : "";
}

std::string dateOf(const Origin& origin)
{
    return origin.certainty == Origin::Certainty::Exact ? origin.commit.date() : "";
}

JsonObject causeAsJson(const Cause& cause)
{
    const auto& [site, confidence, origin] = cause;
    const auto commit = introducingCommit(origin);
    JsonObject json;
    json.add("file", site.location.file->path)
        .add("line", site.location.line)
        .add("kind", site.kind);
    json.add("confidence", nameOf(confidence))
        .addOrNull("commit", commit)
        .add("origin", nameOf(origin.certainty));
    json.addOrNull("author", commit.empty() ? "" : origin.commit.author)
        .addOrNull("date", dateOf(origin));
    json.addOrNull("subject", commit.empty() ? "" : origin.commit.subject);
    json.addOrNull("at_or_before", commit.empty() ? origin.commit.id : "");
    return json;
}

std::string originForPeople(const Origin& origin)
{
    const CommitInfo& commit = origin.commit;
    switch (origin.certainty) {
    case Origin::Certainty::NoHistory:
        return "no history";
    case Origin::Certainty::NotCommitted:
        return "not committed yet";
    case Origin::Certainty::AtOrBefore:
        return "at or before " + commit.id.substr(0, 10) + " " + commit.date();
    case Origin::Certainty::Exact:
        break;
    }
    return commit.id.substr(0, 10) + " " + commit.date() + " " + commit.author;
}

Table::Row csvFields(std::string outcome, const Explanation& explanation)
{
    if (explanation.causes.empty())
        return {std::move(outcome), "", "", "", "", "", "", "", "", explanation.unresolved};
    const auto& [site, confidence, origin] = explanation.causes.front();
    const auto commit = introducingCommit(origin);
    return {std::move(outcome),
            site.location.file->path,
            std::to_string(site.location.line),
            std::string(site.kind),
            std::string(nameOf(confidence)),
            commit,
            nameOf(origin.certainty),
            commit.empty() ? "" : origin.commit.author,
            dateOf(origin),
            ""};
}

void writeCell(const ChosenCells& cells, CellAddress at, const Explanation& explanation,
               Format format, Table& table, std::ostream& out)
{
    const Matrix& matrix = *cells.matrix;
    const std::string outcome(nameOf(matrix.after(at).outcome));
    if (format == Format::JsonLines) {
        std::vector<JsonObject> causes;
        causes.reserve(explanation.causes.size());
        for (const Cause& cause : explanation.causes)
            causes.push_back(causeAsJson(cause));
        auto line = cells.json(at);
        line.add("outcome", outcome).add("message", matrix.message(at)).add("causes", causes);
        out << line.addOrNull("unresolved", explanation.unresolved).text() << '\n';
    } else if (format == Format::Csv) {
        table.add(cells.row(at, csvFields(outcome, explanation)));
    } else {
        Table::Row row{matrix.reported(at).nodeId(),
                       matrix.columns()[at.column].name,
                       outcome,
                       "not resolved",
                       "",
                       explanation.unresolved};
        if (!explanation.causes.empty()) {
            const auto& [site, confidence, origin] = explanation.causes.front();
            row[3] = site.location.place();
            row[4] = nameOf(confidence);
            row[5] = originForPeople(origin);
        }
        table.add(std::move(row));
    }
}

ExitStatus whyCommand(const Options& options, const Console& console)
{
    const ChosenCells cells(options);
    const Matrix& matrix = *cells.matrix;
    Sources sources(options.sources, matrix.head().info.commit);
    Table table(
        options.format, console.out,
        options.format == Format::Csv
            ? ChosenCells::header({"outcome", "cause_file", "cause_line", "kind", "confidence",
                                   "commit", "origin", "author", "date", "unresolved"})
            : Table::Row{"test", "device", "outcome", "cause", "confidence", "introduced"});
    cells.selection.forEachCell([&](CellAddress at) {
        if (!hasCause(matrix.after(at).outcome))
            return;
        Explanation explanation = sources.explain(matrix, at);
        sources.addOrigins(explanation);
        writeCell(cells, at, explanation, options.format, table, console.out);
    });
    table.finish();
    console.warn(sources.takeWarnings());
    return ExitStatus::Done;
}

} // namespace

void declareSourceCommands(const Command& program)
{
    const Command why = program.add(
        "why", "Print the line and the commit behind each skip, xfail and xpass", whyCommand);
    why.addRun("RUN");
    why.addFormat();
    why.addSources().required();
}

} // namespace crosshatch
