#include "app/cli/chosen_cells.h"
#include "app/cli/commands.h"
#include "app/usecases/results/stored_runs.h"
#include "app/usecases/runs/import_runs.h"
#include "models/documents/records.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"

#include <algorithm>
#include <ostream>
#include <span>

namespace crosshatch {
namespace {

std::vector<ImportSummary> importWithProgress(const ImportRequest& request, const Options& options,
                                              const Console& console)
{
    StatusLine line(console);
    return importRuns(storeOf(options), {request}, [&](std::uintmax_t done, std::uintmax_t total) {
        if (total > 0 && 100 * done >= total)
            line.show("Importing " + std::to_string(100 * done / total) + "%");
    });
}

std::vector<std::string> columnNamesOf(std::span<const RunInfo> runs)
{
    std::vector<std::string> names;
    for (const RunInfo& run : runs) {
        for (const ColumnSummary& column : run.columns) {
            if (std::ranges::count(names, column.name) == 0)
                names.push_back(column.name);
        }
    }
    return names;
}

/// For each of the columns, whether `--device` names it, as it would in a command on that run.
std::vector<bool> chosenColumns(const RunInfo& run, const std::vector<std::string>& devices)
{
    const auto columns = columnNamesOf({&run, 1});
    auto own = devices;
    std::erase_if(own, [&](const std::string& device) {
        return std::ranges::none_of(columns, [wanted = lowered(device)](const std::string& column) {
            return lowered(column) == wanted || lowered(backendOf(column)) == wanted;
        });
    });
    return own.empty() ? std::vector(columns.size(), devices.empty()) : columnsNamed(columns, own);
}

void importCommand(const ImportRequest& request, const Options& options, const Console& console)
{
    for (ImportSummary& summary : importWithProgress(request, options, console)) {
        console.warn(summary.warnings);
        console.say(summary.text());
        console.say("  " + summary.projectText());
        for (const std::string& file : summary.configurations)
            console.say("  settings: " + file);
        for (const auto& [column, reasons] : summary.columns) {
            console.say("  " + column + ": from " + joined(reasons, ", "));
            for (const std::string& caveat : summary.caveats[column])
                console.say("    " + caveat);
        }
    }
}

void runsCommand(const Options& options, const Console& console)
{
    const auto runs = listRuns(storeOf(options));
    // A device that no run has is an error.
    columnsNamed(columnNamesOf(runs), options.devices);
    Table::Row header{"run", "device"};
    for (const Outcome outcome : reportedOutcomes)
        header.emplace_back(nameOf(outcome));
    header.emplace_back("commit");
    header.emplace_back("project");
    Table table(options.format, console.out, header);
    for (const RunInfo& run : runs) {
        const auto chosen = chosenColumns(run, options.devices);
        for (std::size_t at = 0; const auto& [column, counts] : run.columns) {
            if (!chosen[at++])
                continue;
            Table::Row row{run.name, column};
            JsonObject numbers;
            for (const Outcome outcome : reportedOutcomes) {
                row.push_back(std::to_string(counts[outcome]));
                numbers.add(nameOf(outcome), counts[outcome]);
            }
            row.push_back(run.commit);
            row.push_back(run.project);
            table.add(std::move(row));
            if (options.format == Format::JsonLines) {
                JsonObject line;
                line.add("run", run.name).add("device", column).add("counts", numbers);
                line.addOrNull("commit", run.commit).add("project", run.project);
                console.out << line.text() << '\n';
            }
        }
    }
    table.finish();
}

void jobsCommand(const Options& options, const Console& console)
{
    RecordWriter records(options.format, console.out, {"job", "conclusion", "device", "failure"});
    for (const CiJob& job : loadRunFacts(storeOf(options), options.run).jobs) {
        records.text(job.name).json().add("id", static_cast<std::uint64_t>(job.id));
        records.textOrNull(job.conclusion).textOrNull(job.column).textOrNull(job.failureLine);
        records.json().addOrNull("url", job.url);
        records.end();
    }
    records.finish();
}

} // namespace

void declareRunCommands(const Command& program)
{
    auto& request = program.settings<ImportRequest>();
    const Command import = program.add("import", "Add reports to a run",
                                       std::bind_front(importCommand, std::cref(request)));
    import
        .list("PATH", request.paths, "A report, a log, an export, or a folder or archive of them",
              "")
        .required();
    import.text("--run", request.run, "The run to add to. Default: one named after the first path",
                "NAME");
    import.text("--device", request.device,
                "The column. Default: from the names of jobs, folders or tests", "NAME");
    import.text("--commit", request.commit, "The revision that was tested", "REV");
    import.text("--repo", request.repository,
                "A checkout of the project. Default: the one around the results or here", "DIR");
    import.text("--project", request.project, "The project. Default: that of the repository",
                "NAME");
    import.text("--config", request.configuration,
                "Settings to use in place of any crosshatch.toml that is found", "FILE");

    const Command runs =
        program.add("runs", "List the runs, with counts for each column", runsCommand);
    runs.addDevices();
    runs.addFormat();

    const Command jobs = program.add("jobs", "List the CI jobs that came with a run", jobsCommand);
    jobs.text("RUN", program.options().run, "The run", "").required();
    jobs.addFormat();
}

} // namespace crosshatch
