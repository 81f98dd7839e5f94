#include "app/cli/chosen_cells.h"
#include "app/cli/commands.h"
#include "app/cli/site_fields.h"
#include "models/documents/records.h"
#include "models/triage/causes/tracing.h"

#include <algorithm>
#include <ostream>

namespace crosshatch {
namespace {

struct WhySettings {
    bool absent = false;
    bool swallowed = false;
};

struct ExplainedCell {
    CellAddress at;
    Explanation explanation;
};

std::vector<ExplainedCell> explainChosen(const ChosenCells& cells, Sources& sources,
                                         const WhySettings& settings)
{
    std::vector<CellAddress> asked;
    cells.selection.forEachCell([&](CellAddress at) {
        const Outcome outcome = cells.matrix->after(at).outcome;
        if (hasCause(outcome) || (settings.swallowed && outcome == Outcome::Pass)
            || (settings.absent && outcome == Outcome::Absent))
            asked.push_back(at);
    });
    std::vector<ExplainedCell> explained;
    std::vector<Location> sites;
    for (auto at = asked.begin(); Explanation & one : sources.explainAll(*cells.matrix, asked)) {
        for (const Cause& cause : one.causes)
            sites.push_back(cause.site.location);
        if (!one.causes.empty() || !one.unresolved.empty())
            explained.push_back({*at, std::move(one)});
        ++at;
    }
    auto origins = sources.originsOf(sites);
    auto next = origins.begin();
    for (ExplainedCell& cell : explained) {
        for (Cause& cause : cell.explanation.causes)
            cause.origin = std::move(*next++);
    }
    return explained;
}

Table::Row causeAsFields(const Explanation& explanation)
{
    if (explanation.causes.empty())
        return {"", "", "", "", "", "", "", "", explanation.unresolved, ""};
    const Cause& cause = explanation.causes.front();
    const Location& place = cause.site.location;
    Table::Row fields{place.file->path, std::to_string(place.line),
                      std::string(cause.site.kind.name), std::string(nameOf(cause.confidence))};
    std::ranges::move(originAsFields(cause.origin), std::back_inserter(fields));
    fields.insert(fields.end(), {"", cause.isRecorded ? "true" : "false"});
    return fields;
}

JsonObject causeAsJson(const Cause& cause)
{
    JsonObject object = siteAsJson(cause.site);
    object.add("confidence", nameOf(cause.confidence)).addTruth("recorded", cause.isRecorded);
    if (cause.isRecorded)
        object.addOrNull("acted_at", cause.actedAt);
    addOrigin(object, cause.origin);
    return object;
}

void writeExplained(const Matrix& matrix, const ExplainedCell& cell, Format format, Table& table,
                    std::ostream& out)
{
    const auto& [at, explanation] = cell;
    const auto [nameForm, name] = supposedNameForm(matrix, at);
    const std::string& device = matrix.columns()[at.column].name;
    const std::string outcome(nameOf(matrix.after(at).outcome));
    const auto label = matrix.catalog().label(matrix.rows()[at.row].test);
    if (format == Format::JsonLines) {
        std::vector<JsonObject> causes;
        std::ranges::transform(explanation.causes, std::back_inserter(causes), causeAsJson);
        JsonObject line;
        line.add("test", label).add("device", device).add("file", nameForm.file);
        line.add("class", nameForm.className).add("name", name).add("outcome", outcome);
        line.add("message", matrix.message(at)).add("causes", causes);
        if (const auto recorded = matrix.recordedAt(at))
            line.addOrNull("definition", recorded->definition)
                .add("parameters", recorded->parameters);
        out << line.addOrNull("unresolved", explanation.unresolved).text() << '\n';
    } else if (format == Format::Csv) {
        Table::Row row{label, device, nameForm.file, nameForm.className, name, outcome};
        std::ranges::move(causeAsFields(explanation), std::back_inserter(row));
        table.add(std::move(row));
    } else if (const auto id = ReportedTest{&nameForm, name}.nodeId(); explanation.causes.empty()) {
        table.add({id, device, outcome, "not resolved", "", explanation.unresolved});
    } else {
        const Cause& cause = explanation.causes.front();
        table.add({id, device, outcome, cause.site.location.place(), describeConfidence(cause),
                   originForPeople(cause.origin)});
    }
}

void whyCommand(const WhySettings& settings, const Options& options, const Console& console)
{
    const ChosenCells cells(options, console);
    const auto owner = std::make_shared<Sources>(options.sources, cells.matrix.get());
    console.leaveToExit(owner);
    Sources& sources = *owner;
    const auto explained = explainChosen(cells, sources, settings);
    Table table(options.format, console.out,
                options.format == Format::Csv
                    ? cellKeys({"outcome", "cause_file", "cause_line", "kind", "confidence",
                                "commit", "origin", "author", "date", "unresolved", "recorded"})
                    : Table::Row{"test", "device", "outcome", "cause", "confidence", "introduced"});
    for (const ExplainedCell& cell : explained)
        writeExplained(*cells.matrix, cell, options.format, table, console.out);
    table.finish();
    console.warn(sources.takeWarnings());
}

} // namespace

void declareWhyCommand(const Command& program)
{
    auto& settings = program.settings<WhySettings>();
    const Command why =
        program.add("why", "Print the line and the commit behind each skip, xfail and xpass",
                    std::bind_front(whyCommand, std::cref(settings)));
    why.addRun("RUN");
    why.addBase();
    why.addFormat();
    why.addSources().required();
    why.flag("--absent", settings.absent, "Also explain the cells that have no result");
    why.flag("--no-recorded", program.options().sources.ignoresRecordings,
             "Find causes by reading alone, although the recorder gave some");
    why.flag("--swallowed", settings.swallowed,
             "Also print passes whose failure an expectedFailure<Device> hides");
}

} // namespace crosshatch
