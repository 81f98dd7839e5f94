#include "app/cli/chosen_cells.h"
#include "app/cli/commands.h"
#include "app/cli/revision_review_command.h"
#include "app/usecases/results/write_report.h"
#include "models/domain/text.h"
#include "models/files/save_file.h"
#include "models/review/gate.h"
#include "models/review/site_change.h"

#include <algorithm>
#include <sstream>

namespace crosshatch {
namespace {

struct ReportSettings {
    ReportRequest request;
    std::vector<std::string> axes;
    std::vector<std::string> topics;
    std::optional<Format> format;
    bool gatesChanges = false;
    bool allowsMissing = false;
};

std::optional<Format> formatOfFile(const std::filesystem::path& file)
{
    const auto extension = lowered(afterLast(file.extension().string(), '.'));
    return fromName<Format>(reportFormatNames, extension == "md" ? "markdown" : extension);
}

template <typename Enum, std::size_t Size>
std::vector<Enum> valuesNamed(const std::array<std::string_view, Size>& names,
                              const std::vector<std::string>& given)
{
    std::vector<Enum> values;
    for (const std::string& name : given) {
        if (const auto value = fromName<Enum>(names, name);
            value && std::ranges::count(values, *value) == 0)
            values.push_back(*value);
    }
    return values;
}

std::string filterAsGiven(const Options& options)
{
    std::vector<std::string> parts;
    if (!options.devices.empty())
        parts.push_back("device " + joined(options.devices, " or "));
    if (!options.filter.empty())
        parts.push_back(options.filter);
    return joined(parts, "; ");
}

/// A review's gate on regressions and new failures holds for those that another finding explains.
std::vector<Change> gatedChanges(const ReportSettings& settings, const Options& options)
{
    auto changes = valuesNamed<Change>(changeNames, options.failOn);
    if (!settings.gatesChanges)
        std::erase_if(changes, [](Change change) { return !isNewlyBroken(change); });
    return changes;
}

ExitStatus reportCommand(const ReportSettings& settings, const Options& options,
                         const Console& console)
{
    ReportRequest request = settings.request;
    request.store = storeOf(options);
    request.format =
        settings.format.value_or(formatOfFile(options.output).value_or(request.format));
    request.sources.head = options.sources;
    request.filter = filterAsGiven(options);
    if (options.run.empty() && !options.base.empty())
        throw Error("HEAD is required with BASE; give no run at all to compare two revisions");
    if (options.run.empty())
        return revisionReviewCommand(request.sources, request.format, options, console);
    for (const std::string& name : options.failOn) {
        if (std::ranges::count(siteChangeNames, name) > std::ranges::count(findingNames, name))
            throw Error("--fail-on " + name + " is for a review of two revisions, with no runs");
    }
    if (!settings.axes.empty())
        request.axes = valuesNamed<GapAxis>(gapAxisNames, settings.axes);
    if (!settings.topics.empty())
        request.topics = valuesNamed<ReportTopic>(reportTopicNames, settings.topics);

    const auto [matrix, warnings] =
        loadComparison(request.store, options.base, options.run, request.sources);
    console.warn(warnings);
    const bool isAll = options.filter.empty() && options.devices.empty();
    const Selection selection = isAll ? Selection() : selectionOf(options, *matrix);
    const Selection* kept = isAll ? nullptr : &selection;
    std::ostringstream file;
    auto written = writeReport(*matrix, kept, request, options.writesToFile() ? file : console.out);
    if (options.writesToFile())
        saveFile(options.output, file.view());
    console.warn(written.warnings);
    if (options.failOn.empty())
        return ExitStatus::Done;

    requireSomethingToJudge(*matrix, parseQuery(options.filter), kept);
    const auto changes = gatedChanges(settings, options);
    const auto [fails, missing] = judgeChanges(*matrix, kept, changes, settings.allowsMissing);
    if (!missing.empty())
        console.warn({{"--fail-on regression",
                       missing + "; give --allow-missing if you ran a subset on purpose"}});
    // The gate holds for a report that --only has left out too.
    auto kinds = valuesNamed<FindingKind>(findingNames, options.failOn);
    std::erase_if(kinds, [](FindingKind kind) { return kind <= FindingKind::NewFailure; });
    auto review = std::move(written.review);
    if (!review && !kinds.empty()
        && std::ranges::count(settings.request.topics, ReportTopic::Review) > 0) {
        review = reviewChange(*matrix, request.sources, kept);
        console.warn(review->warnings);
    }
    const auto isGated = [&](const Finding& one) {
        return std::ranges::count(kinds, one.kind) > 0;
    };
    if (fails || (review && std::ranges::any_of(review->findings, isGated)))
        return ExitStatus::FailOnMatched;
    if (review && !kinds.empty() && !review->warnings.empty() && !options.sources.repository.empty()
        && !options.allowsUnread)
        throw Error("some of the sources were not read in full, so --fail-on cannot judge; "
                    "--allow-unread passes the rest");
    return ExitStatus::Done;
}

void addGateFlags(const Command& command, ReportSettings& settings, bool onChanges, bool onFindings)
{
    std::vector<std::string> names;
    if (onChanges)
        names.assign(changeNames.begin() + 1, changeNames.end());
    for (const auto name : findingNames) {
        if (onFindings && std::ranges::count(names, name) == 0)
            names.emplace_back(name);
    }
    if (onFindings && !onChanges)
        names.insert(names.end(), siteChangeNames.begin() + 1, siteChangeNames.end());
    const char* type = !onFindings ? "CHANGE,..." : onChanges ? "NAME,..." : "FINDING,...";
    command
        .list("--fail-on", command.options().failOn, "Exit with 1 if the report has one of these",
              type)
        .commaSeparated()
        .oneOf(names);
    settings.gatesChanges = onChanges;
    if (onFindings)
        command.addAllowUnread();
    command.flag("--allow-missing", settings.allowsMissing,
                 "Do not count green cells that are not reported as regressions");
}

void declareReport(const Command& program, const char* name, const char* description,
                   const std::vector<ReportTopic>& topics)
{
    using enum ReportTopic;
    const auto has = [&](ReportTopic topic) { return std::ranges::count(topics, topic) > 0; };
    const bool compares = has(Diff) || has(Review);
    const bool isCombined = topics.size() > 1;
    Options& options = program.options();
    auto& settings = program.settings<ReportSettings>();
    ReportRequest& request = settings.request;
    request.topics = topics;
    request.format = isCombined ? Format::Markdown : Format::Table;
    const Command command =
        program.addGate(name, description, std::bind_front(reportCommand, std::cref(settings)));

    const bool needsRuns = isCombined || !has(Review);
    if (compares && needsRuns)
        command.text("BASE", options.base, "The earlier run", "").required();
    else if (compares)
        command.text(
            "BASE", options.base,
            "The earlier run. With no runs, the skips of --base-rev and --rev are compared", "");
    command.addRun(compares ? "HEAD" : "RUN", needsRuns);
    if (!compares && has(Gap))
        command.addBase();
    if (!compares && has(Clusters))
        command.text("--base", options.base, "An earlier run, to tell which failures are new",
                     "RUN");
    command.addSources();
    if (compares)
        command.text("--base-rev", request.sources.baseRevision,
                     "The base's revision. Default: its run's commit", "REV");

    const auto storeFormat = [&settings](const std::string& format) {
        settings.format = fromName<Format>(reportFormatNames, format);
    };
    command
        .value("--format", storeFormat,
               isCombined ? "Default: by the name of -o, else markdown"
                          : "Default: by the name of -o, else table",
               "FORMAT")
        .oneOf({reportFormatNames.begin(), reportFormatNames.end()});
    command.text("-o,--output", options.output, "Write it there, not to standard output", "FILE");
    command.flag("--no-notes", request.omitsNotes, "Leave the notes out");
    if (isCombined) {
        command.list("--only", settings.topics, "Leave out the other reports", "REPORT,...")
            .commaSeparated()
            .oneOf({reportTopicNames.begin(), reportTopicNames.end()});
    }
    if (has(Gap)) {
        command.text("--reference", request.reference,
                     "The column to measure against. Default: cuda, else cpu", "NAME");
        command.list("--by", settings.axes, "Break the gap down by only these", "AXIS,...")
            .commaSeparated()
            .oneOf({gapAxisNames.begin(), gapAxisNames.end()});
    }
    if (has(Gap) || has(Clusters))
        command.flag("--cells", request.listsCells, "List every cell, not only the counts");
    if (compares)
        addGateFlags(command, settings, has(Diff), has(Review));
}

} // namespace

void declareReportCommands(const Command& program)
{
    using enum ReportTopic;
    declareReport(program, "diff", "Print the cells that changed, and those still failing", {Diff});
    declareReport(program, "review", "Print what a change did to coverage, and in which commit",
                  {Review});
    declareReport(program, "gap", "Print what passes on a reference backend but not on the others",
                  {Gap});
    declareReport(program, "clusters", "Print the failures of a run, grouped by cause", {Clusters});
    declareReport(program, "report", "Write the review, diff, gap and clusters as one document",
                  {Review, Diff, Gap, Clusters});
}

} // namespace crosshatch
