#include "app/cli/chosen_cells.h"
#include "app/cli/commands.h"
#include "app/workspace/lint/lint_sites.h"
#include "app/workspace/runs/stored_runs.h"
#include "models/documents/records.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

struct LintSettings {
    std::vector<std::string> runs;
    LedgerScope scope;
};

void writeLintRecords(const LintFindings& findings, Format format, std::ostream& out)
{
    RecordWriter records(format, out, {"finding", "file", "line", "message", "related", "cells"});
    for (const LintFinding& finding : findings) {
        std::vector<JsonObject> related;
        std::vector<std::string> places;
        for (const Location& place : finding.related) {
            related.emplace_back().add("file", place.file->path).add("line", place.line);
            places.push_back(place.place());
        }
        records.text(nameOf(finding.kind)).text(finding.location.file->path);
        records.number(finding.location.line).text(finding.message);
        records.nested(related, joined(places, " ")).number(finding.cells.size()).end();
    }
}

ExitStatus lintCommand(const LintSettings& settings, const Options& options, const Console& console)
{
    std::vector<MatrixPtr> runs;
    runs.reserve(settings.runs.size());
    for (const std::string& run : settings.runs)
        runs.push_back(loadMatrix(storeOf(options), "", run));
    SourceOptions where = options.sources;
    where.mayLackGit = true;
    Sources sources(where, runs.empty() ? "" : runs.back()->head().info.commit);
    const auto [findings, warnings] = lintSites(sources, readLedger(sources, settings.scope), runs);

    if (options.format == Format::JsonLines || options.format == Format::Csv) {
        writeLintRecords(findings, options.format, console.out);
    } else {
        Table table(options.format, console.out, {"site", "finding", "evidence"});
        for (const LintFinding& one : findings)
            table.add({one.location.place(), std::string(nameOf(one.kind)), one.message});
        table.finish();
    }
    console.warn(warnings);
    const bool matched = std::ranges::any_of(findings, [&](const LintFinding& finding) {
        return std::ranges::count(options.failOn, nameOf(finding.kind)) > 0;
    });
    return matched ? ExitStatus::FailOnMatched : ExitStatus::Done;
}

} // namespace

void declareLintCommand(const Command& program)
{
    auto& settings = program.settings<LintSettings>();
    const Command lint = program.add("lint", "Find faults in skip sites",
                                     [&settings](const Options& options, const Console& console) {
                                         return lintCommand(settings, options, console);
                                     });
    lint.list("RUN", settings.runs,
              "Runs, oldest first, for the findings that need results. The sources are the last's",
              "");
    lint.addSources().required();
    lint.addFormat();
    lint.list("--path", settings.scope.paths, "Only these files and folders of the repository",
              "PATH");
    lint.flag("--with-sources", settings.scope.withSourceFolders,
              "Also check the sites under --source");
    lint.list("--fail-on", program.options().failOn, "Exit with 1 if there is such a finding",
              "FINDING,...")
        .commaSeparated()
        .oneOf({faultNames.begin(), faultNames.end()});
}

} // namespace crosshatch
