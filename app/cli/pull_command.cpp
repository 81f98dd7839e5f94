#include "app/cli/chosen_cells.h"
#include "app/cli/commands.h"
#include "app/usecases/pull/pull_runs.h"
#include "importers/results/remote/pull_service.h"
#include "models/domain/text.h"
#include "models/domain/utf8.h"

#include <ostream>

namespace crosshatch {
namespace {

std::string statusOf(const PullProgress& progress)
{
    // A line that wraps cannot be wiped. The end of a job's name says the most.
    constexpr std::size_t widest = 70;
    auto text = printable(progress.activity);
    if (text.size() > widest)
        text = "..." + text.substr(characterStart(text, text.size() - widest + 3));
    return progress.total == 0 ? text
                               : std::to_string(100 * progress.done / progress.total) + "% " + text;
}

void printPulledRun(const ImportSummary& summary, const Console& console)
{
    console.say(summary.text());
    console.say("  " + summary.projectText());
    std::vector<std::string> columns;
    columns.reserve(summary.columns.size());
    for (const auto& [column, reasons] : summary.columns)
        columns.push_back(column);
    // Not the reasons, which would be the names of hundreds of jobs.
    if (!columns.empty())
        console.say("  columns: " + joined(columns, ", "));
}

void pullCommand(const PullOptions& pull, const Options& options, const Console& console)
{
    const PullSummary summary = [&] {
        StatusLine line(console);
        return pullRuns(storeOf(options), pull,
                        [&](const auto& progress) { line.show(statusOf(progress)); });
    }();
    console.warn(summary.warnings);
    console.out << counted(summary.downloadedFiles, "file") << " downloaded, "
                << summary.cachedFiles << " from the cache\n";
    if (summary.base)
        printPulledRun(*summary.base, console);
    printPulledRun(summary.head, console);
    if (summary.base)
        console.say("To compare: crosshatch diff " + summary.base->run + " " + summary.head.run);
}

void declarePullFrom(const Command& parent, const remote::PullService& service)
{
    auto& pull = parent.settings<PullOptions>();
    pull.service = service.name;
    const Command command = parent.add(service.name, service.wording.command,
                                       std::bind_front(pullCommand, std::cref(pull)));
    command.text("target", pull.target, service.wording.target, "TEXT").required();
    if (service.takesProject)
        command.text("--project", pull.project, "The repository, if no link names it",
                     "OWNER/NAME");
    command.text("--url", pull.url, "The service's base URL", "URL");
    command.list("--only", pull.only, "Keep the jobs or artifacts with this in their names",
                 "TEXT");
    command.text("--run", pull.run, "The run to add to. Default: named after the target", "NAME");
    command.text("--device", pull.device, "The column of all results. Default: guessed", "NAME");
    if (service.mergeBaseOf) {
        command.text("--base", pull.baseRun, "The run for the merge base's results", "NAME");
        command.flag("--no-base", pull.withoutBase, "Leave out the merge base");
    }
    command.flag("--refresh", pull.refresh, "Download again what is in the cache");
}

} // namespace

void declarePullCommands(const Command& program)
{
    const auto& services = remote::pullServices();
    std::string description = "Fetch results from ";
    for (const remote::PullService* service : services) {
        if (service != services.front())
            description += service == services.back() ? " or " : ", ";
        description += service->wording.server;
    }
    const Command pull = program.add("pull", description.c_str());
    for (const remote::PullService* service : services)
        declarePullFrom(pull, *service);
}

} // namespace crosshatch
