#include "importers/results/columns/job_directory.h"

#include "importers/results/jobs/ci_jobs.h"
#include "models/domain/text.h"
#include "models/suite/dialect.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// GitHub's archive of logs names a file after its job: "3_build _ test (default, 1, 5, gpu).txt".
std::string jobOfLogName(std::string_view fileName)
{
    if (!contains(fileName, " _ "))
        return {};
    if (digitsIn<unsigned>(fileName.substr(0, fileName.find('_'))) != 0
        || fileName.starts_with("0_"))
        fileName.remove_prefix(fileName.find('_') + 1);
    std::string name(fileName.substr(0, fileName.rfind(')') + 1));
    for (auto at = name.find(" _ "); at != std::string::npos; at = name.find(" _ ", at))
        name[at + 1] = '/';
    return parseJobName(name) ? name : "";
}

JobInPath jobInPath(std::string_view path, Evidence evidence)
{
    const auto parts = split(path, "/");
    for (auto at = parts.size(); at-- > 0;) {
        if (auto name = jobOfLogName(parts[at]); !name.empty())
            return {.name = std::move(name)};
        for (const CiJobs* jobs : partsOfDialects<&Dialect::jobs>()) {
            if (auto found = jobs->jobOfArtifact(std::span(parts).first(at + 1)); found.artifact)
                return found;
        }
    }
    // A store of logs may name each by its job's id alone.
    const auto stem = afterLast(path, '/').substr(0, afterLast(path, '/').find('.'));
    const bool mayBeId = evidence == Evidence::Log && stem.size() >= 10 && stem.size() <= 12;
    return {mayBeId ? digitsIn<std::int64_t>(stem) : 0};
}

void nameJob(ReportOrigin& origin, const std::string& name)
{
    origin.key.name = name;
    origin.job = parseJobName(name).value_or(JobName{name});
    origin.key.series = origin.job->series();
    origin.jobReason = "job \"" + origin.job->build
                       + (origin.job->config.empty() ? "" : " (" + origin.job->config + ")") + "\"";
}

} // namespace

void JobDirectory::add(const CiJob& job)
{
    if (job.id == 0)
        return;
    Known& known = m_jobs[job.id];
    known.listedName = job.name;
    known.attempt = std::max(known.attempt, job.attempt);
}

void JobDirectory::add(const ReportInfo& report, bool rerunsDisabled)
{
    const auto inPath = jobInPath(report.path, report.evidence);
    const auto id = report.job.id != 0 ? report.job.id : inPath.id;
    if (id == 0) {
        if (rerunsDisabled)
            m_rerunDigests.insert(report.digest);
        return;
    }
    Known& known = m_jobs[id];
    known.rerunsDisabled |= rerunsDisabled;
    known.reportedName = std::max(known.reportedName, report.job.name);
    known.attempt = std::max({known.attempt, report.job.attempt, inPath.attempt});
    if (inPath.artifact && inPath.id == id)
        known.artifact = inPath.artifact;
}

ReportOrigin JobDirectory::originOf(const ReportInfo& report) const
{
    const auto inPath = jobInPath(report.path, report.evidence);
    ReportOrigin origin{.path = report.path, .key = report.job, .recording = report.recording};
    if (origin.key.id == 0)
        origin.key.id = inPath.id;
    const auto found = m_jobs.find(origin.key.id);
    const Known known = found == m_jobs.end() ? Known{} : found->second;
    origin.key.attempt = std::max(origin.key.attempt, known.attempt);
    origin.rerunsDisabled = known.rerunsDisabled || m_rerunDigests.contains(report.digest);

    for (const std::string* name :
         {&known.listedName, &inPath.name, &known.reportedName, &report.job.name}) {
        if (!name->empty() && !origin.job)
            nameJob(origin, *name);
    }
    if (const auto& artifact = known.artifact; artifact && !origin.job) {
        origin.job = artifact;
        origin.jobReason =
            "artifact of \"" + artifact->config + "\" on \"" + artifact->runner + "\"";
    } else if (artifact && origin.job->runner.empty()) {
        origin.job->runner = artifact->runner;
    }
    if (origin.job)
        origin.key.runner = origin.job->runner;
    return origin;
}

ReportOrigin JobDirectory::originOf(const CiJob& job)
{
    ReportOrigin origin{.key = {job.id, job.attempt}};
    if (parseJobName(job.name))
        nameJob(origin, job.name);
    return origin;
}

} // namespace crosshatch
