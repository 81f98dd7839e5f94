#include "app/cli/chosen_cells.h"
#include "app/cli/commands.h"
#include "app/usecases/results/stored_evidence.h"
#include "app/usecases/results/stored_runs.h"
#include "app/usecases/sources/ledger.h"
#include "models/documents/records.h"
#include "models/domain/text.h"
#include "models/lint/lint_sites.h"
#include "models/suite/test_index.h"
#include "models/trial/trial_findings.h"

#include <algorithm>
#include <set>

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

bool gatesOn(const Options& options, SiteFault::Kind kind)
{
    return std::ranges::count(options.failOn, nameOf(kind)) > 0;
}

/// A gate on what cannot be found would always pass.
void requireRunsForGate(const LintSettings& settings, const Options& options)
{
    if (gatesOn(options, SiteFault::Kind::Stale) && settings.runs.empty())
        throw Error("--fail-on stale needs a run, which shows what passes");
    if (gatesOn(options, SiteFault::Kind::TooBroad) && settings.runs.size() < 2)
        throw Error("--fail-on too-broad needs two runs: one without the skips, and one with them");
}

/// With the wrong checkout, no result is traced to a site, and so none shows a fault.
void requireSourcesOfRun(Sources& sources, const Matrix& run)
{
    std::set<std::string> files;
    for (const NameForm& nameForm : run.head().texts.nameForms)
        files.insert(nameForm.file);
    if (std::ranges::none_of(files,
                             [&](auto& file) { return sources.index().findFile(file) != nullptr; }))
        throw Error(run.head().info.name,
                    "none of its test files is among the sources, so --fail-on cannot judge; name "
                    "the checkout that holds them with --repo or --source");
}

ExitStatus lintCommand(const LintSettings& settings, const Options& options, const Console& console)
{
    std::vector<MatrixPtr> runs;
    runs.reserve(settings.runs.size());
    for (const std::string& run : settings.runs)
        runs.push_back(loadMatrix(storeOf(options), "", run));
    SourceOptions where = options.sources;
    where.mayLackGit = true;
    const Matrix* newest = runs.empty() ? nullptr : runs.back().get();
    const auto owner = std::make_shared<Sources>(where, newest);
    console.leaveToExit(owner);
    Sources& sources = *owner;
    const Ledger ledger = readLedger(sources, settings.scope, newest);
    std::vector<Diagnostic> unkept;
    const auto [findings, warnings] = withTrialFindings(
        lintSites(sources, ledger, runs), ledger, loadSiteEvidence(options.store, unkept), newest);
    console.warn(unkept);

    if (isForPrograms(options.format)) {
        writeLintRecords(findings, options.format, console.out);
    } else {
        Table table(options.format, console.out, {"site", "finding", "evidence"});
        for (const LintFinding& one : findings)
            table.add({one.location.place(), std::string(nameOf(one.kind)), one.message});
        table.finish();
    }
    console.warn(warnings);
    if (options.failOn.empty())
        return ExitStatus::Done;
    if (std::ranges::any_of(findings, [&](auto& one) { return gatesOn(options, one.kind); }))
        return ExitStatus::FailOnMatched;
    requireRunsForGate(settings, options);
    if (ledger.sites.empty() && !holdsSources(sources, settings.scope))
        throw Error(where.repository.string(),
                    "has no Python file and no list to check, so --fail-on cannot judge");
    if (!warnings.empty() && !options.allowsUnread)
        throw Error("some of the sources were not read in full, so --fail-on cannot judge; "
                    "--allow-unread passes the rest");
    // A vendor's lists name tests that may lie elsewhere, and are judged by those names alone.
    if ((gatesOn(options, SiteFault::Kind::Stale) || gatesOn(options, SiteFault::Kind::TooBroad))
        && sources.index().lists({}).lists.empty())
        requireSourcesOfRun(sources, *runs.back());
    return ExitStatus::Done;
}

} // namespace

void declareLintCommand(const Command& program)
{
    auto& settings = program.settings<LintSettings>();
    const Command lint = program.addGate("lint", "Find faults in skip sites",
                                         std::bind_front(lintCommand, std::cref(settings)));
    lint.list("RUN", settings.runs,
              "Runs, oldest first, for the findings that need results. The sources are the last's",
              "");
    lint.addSources().required();
    lint.addFormat();
    lint.list("--path", settings.scope.paths, "Only these files and folders of the repository",
              "PATH");
    lint.flag("--with-sources", settings.scope.withSourceFolders,
              "Also check the sites under --source");
    lint.addAllowUnread();
    lint.list("--fail-on", program.options().failOn, "Exit with 1 if there is such a finding",
              "FINDING,...")
        .commaSeparated()
        .oneOf({faultNames.begin(), faultNames.end()});
}

} // namespace crosshatch
