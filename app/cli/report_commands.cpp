#include "app/cli/chosen_cells.h"
#include "app/cli/commands.h"
#include "app/usecases/files/save_file.h"
#include "app/usecases/results/review_change.h"
#include "app/usecases/results/write_report.h"
#include "models/domain/text.h"
#include "models/review/finding.h"
#include "models/review/gate.h"

#include <algorithm>
#include <sstream>

namespace crosshatch {
namespace {

struct ReportSettings {
    ReportRequest request;
    std::vector<std::string> axes;
    std::vector<std::string> topics;
    bool hasFormat = false;
    bool gatesChanges = false;
    bool allowsMissing = false;
    bool allowsUnread = false;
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

ExitStatus reportCommand(const ReportSettings& settings, const Options& options,
                         const Console& console)
{
    ReportRequest request = settings.request;
    request.store = storeOf(options);
    if (!settings.hasFormat)
        request.format = formatOfFile(options.output).value_or(request.format);
    request.sources.head = options.sources;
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
    auto written = writeReport(*matrix, kept, request, options.output.empty() ? console.out : file);
    if (!options.output.empty())
        saveFile(options.output, file.view());
    console.warn(written.warnings);
    if (options.failOn.empty())
        return ExitStatus::Done;

    requireSomethingToJudge(*matrix, parseQuery(options.filter), kept);
    const auto changes = settings.gatesChanges ? valuesNamed<Change>(changeNames, options.failOn)
                                               : std::vector<Change>();
    const auto [fails, missing] = judgeChanges(*matrix, kept, changes, settings.allowsMissing);
    if (!missing.empty())
        console.warn(std::array{
            Diagnostic{"--fail-on regression",
                       missing + "; give --allow-missing if you ran a subset on purpose"}});
    // The gate holds for a report that --only has left out too.
    const auto kinds = valuesNamed<FindingKind>(findingNames, options.failOn);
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
        && !settings.allowsUnread)
        throw Error("some of the sources were not read in full, so --fail-on cannot judge; "
                    "--allow-unread passes the rest");
    return ExitStatus::Done;
}

/// Declares a command that writes a report, step by step.
class ReportGrammar {
public:
    ReportGrammar(const Command& program, const char* name, const char* description,
                  std::vector<ReportTopic> topics)
        : m_settings(program.settings<ReportSettings>()),
          m_command(
              program.add(name, description,
                          [&settings = m_settings](const Options& options, const Console& console) {
                              return reportCommand(settings, options, console);
                          }))
    {
        const auto has = [&](ReportTopic topic) { return std::ranges::count(topics, topic) > 0; };
        m_settings.request.topics = topics;
        const bool compares = has(ReportTopic::Diff) || has(ReportTopic::Review);
        addRuns(compares, has(ReportTopic::Clusters));
        addOutput(topics.size() > 1);
        if (has(ReportTopic::Gap))
            addGapFlags();
        if (has(ReportTopic::Gap) || has(ReportTopic::Clusters))
            m_command.flag("--cells", m_settings.request.listsCells,
                           "List every cell, not only the counts");
        if (compares)
            addGate(has(ReportTopic::Diff), has(ReportTopic::Review));
    }

private:
    void addRuns(bool compares, bool mayCompare) const
    {
        Options& options = m_command.options();
        if (compares)
            m_command.text("BASE", options.base, "The earlier run", "").required();
        m_command.addRun(compares ? "HEAD" : "RUN");
        if (!compares && mayCompare)
            m_command.text("--base", options.base, "An earlier run, to tell which failures are new",
                           "RUN");
        m_command.addSources();
        if (compares) {
            m_command.text("--base-rev", m_settings.request.sources.baseRevision,
                           "The base's revision. Default: its run's commit", "REV");
        }
    }

    void addOutput(bool isCombined) const
    {
        m_settings.request.format = isCombined ? Format::Markdown : Format::Table;
        const auto store = [&settings = m_settings](const std::string& name) {
            settings.request.format = *fromName<Format>(reportFormatNames, name);
            settings.hasFormat = true;
        };
        m_command
            .value("--format", store,
                   isCombined ? "Default: by the name of -o, else markdown"
                              : "Default: by the name of -o, else table",
                   "FORMAT")
            .oneOf({reportFormatNames.begin(), reportFormatNames.end()});
        m_command.text("-o,--output", m_command.options().output,
                       "Write it there, not to standard output", "FILE");
        m_command.flag("--no-notes", m_settings.request.omitsNotes, "Leave the notes out");
        if (isCombined) {
            m_command.list("--only", m_settings.topics, "Leave out the other reports", "REPORT,...")
                .commaSeparated()
                .oneOf({reportTopicNames.begin(), reportTopicNames.end()});
        }
    }

    void addGapFlags() const
    {
        m_command.text("--reference", m_settings.request.reference,
                       "The column to measure against. Default: cuda, else cpu", "NAME");
        m_command.list("--by", m_settings.axes, "Break the gap down by only these", "AXIS,...")
            .commaSeparated()
            .oneOf({gapAxisNames.begin(), gapAxisNames.end()});
    }

    void addGate(bool onChanges, bool onFindings) const
    {
        std::vector<std::string> names;
        if (onChanges)
            names.assign(changeNames.begin() + 1, changeNames.end());
        for (const auto name : findingNames) {
            if (onFindings && std::ranges::count(names, name) == 0)
                names.emplace_back(name);
        }
        m_command
            .list("--fail-on", m_command.options().failOn,
                  "Exit with 1 if the report has one of these",
                  !onFindings ? "CHANGE,..."
                  : onChanges ? "NAME,..."
                              : "FINDING,...")
            .commaSeparated()
            .oneOf(names);
        m_settings.gatesChanges = onChanges;
        if (onFindings)
            m_command.flag("--allow-unread", m_settings.allowsUnread,
                           "Let --fail-on pass although a file was read only in part");
        if (onChanges)
            m_command.flag("--allow-missing", m_settings.allowsMissing,
                           "Do not count green cells that are not reported as regressions");
    }

    ReportSettings& m_settings;
    Command m_command;
};

} // namespace

void declareReportCommands(const Command& program)
{
    using enum ReportTopic;
    const auto declare = [&](const char* name, const char* description,
                             std::vector<ReportTopic> topics) {
        const ReportGrammar grammar(program, name, description, std::move(topics));
    };
    declare("diff", "Print the cells that changed, and those still failing", {Diff});
    declare("review", "Print what a change did to coverage, and in which commit", {Review});
    declare("gap", "Print what passes on a reference backend but not on the others", {Gap});
    declare("clusters", "Print the failures of a run, grouped by cause", {Clusters});
    declare("report", "Write the review, diff, gap and clusters as one document",
            {Review, Diff, Gap, Clusters});
}

} // namespace crosshatch
