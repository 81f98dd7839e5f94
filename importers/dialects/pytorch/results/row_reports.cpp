#include "importers/dialects/pytorch/results/row_reports.h"

#include "importers/results/reports/limits.h"
#include "importers/results/reports/python_names.h"
#include "importers/results/text/text_stream.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

/// The HUD writes it as "nn.test_x", "nn/test_x" or "nn/test_x.py".
std::string fileOfInvocation(std::string_view invoked)
{
    if (invoked.empty() || invoked.ends_with(".py"))
        return std::string(invoked);
    return moduleFile(invoked);
}

} // namespace

std::optional<RowReports::Place> RowReports::placeOf(const Json& row)
{
    const auto name = trimmed(row["name"].text());
    const auto className = trimmed(row["classname"].text());
    const auto file = row["file"].text();
    const auto invoked = row["invoking_file"].text();
    const auto fault = name.empty() ? "a row names no test and was dropped"
                                    : faultInNames({name, className, file, invoked});
    if (!fault.empty()) {
        m_source.damage(fault);
        return std::nullopt;
    }
    const auto attempt = static_cast<std::uint32_t>(row["workflow_run_attempt"].number());
    const auto [entry, added] =
        m_reports.try_emplace({row["job_id"].number(), attempt, jobNameIn(row)});
    Report& report = entry->second;
    if (added) {
        report.info.evidence = m_evidence;
        report.info.job = {std::get<0>(entry->first), attempt, std::get<2>(entry->first)};
    }

    auto key = std::string(className).append(1, '\0').append(file).append(1, '\0').append(invoked);
    if (&report != m_lastReport || key != m_lastClass || className.empty()) {
        auto python = splitPythonClassName(className, file.empty() ? fileOfInvocation(invoked)
                                                                   : std::string(file));
        // pytest reports a file that it could not collect under the module's name.
        if (className.empty() && file.empty() && contains(name, "."))
            python.file = moduleFile(name);
        m_lastGroup = recordFor(report, {python.file, python.name, std::string(name)}).group;
        m_lastReport = &report;
        m_lastClass = std::move(key);
    }
    return Place{report,
                 {.group = m_lastGroup,
                  .name = needsScrubbing(name) ? report.names.intern(scrubbed(name))
                                               : report.names.intern(name),
                  .milliseconds = row["time"].milliseconds()}};
}

std::vector<Report> RowReports::finish()
{
    std::vector<Report> reports;
    reports.reserve(m_reports.size());
    for (auto& [job, report] : m_reports)
        reports.push_back(std::move(report));
    return reports;
}

bool isEnvelope(const RecordSource& source)
{
    const Json& record = source.record();
    if (record["name"])
        return false;
    if (const auto exception = record["exception"].text(); !exception.empty())
        source.damage("the query failed: " + scrubbed(firstLine(exception).substr(0, 300)));
    return record["exception"] || record["data"].isList();
}

std::string jobNameIn(const Json& record)
{
    auto job = record["job_name"].text();
    job = job.empty() ? record["jobName"].text() : job;
    if (job.empty())
        return {};
    auto workflow = record["workflow_name"].text();
    workflow = workflow.empty() ? record["workflowName"].text() : workflow;
    const auto name =
        workflow.empty() ? std::string(job) : std::string(workflow) + " / " + std::string(job);
    return scrubbed(name.substr(0, longestName));
}

} // namespace crosshatch
