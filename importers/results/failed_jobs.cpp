#include "importers/results/failed_jobs.h"

#include "importers/results/jobs/ci_jobs.h"
#include "importers/results/jobs/job_kinds.h"
#include "importers/results/logs/log_results.h"
#include "importers/results/rows/row_conflicts.h"
#include "importers/results/run_settling.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// The file of the rows that stand for whole jobs.
constexpr std::string_view jobRowsFile = "(jobs)";

/// A strict xpass fails its job too.
bool failsAJob(Outcome outcome)
{
    return isRed(outcome) || outcome == Outcome::XPass;
}

bool tellsOfSuddenEnd(std::string_view line)
{
    return tellsOfCrash(line) || contains(line, "Received signal") || contains(line, "exit code -")
           || containsCaseBlind(line, "timed out") || contains(line, "lost communication");
}

/// What the results of one job show. Reports of no known job count as those of job zero.
struct JobResults {
    /// By its own tries alone, whatever another job made of them.
    std::set<TestId> failed;
    std::set<std::string> failedBackends;
    /// The tests that its failure line names.
    std::set<TestId> blamed;
    bool hasReports = false;
    bool hasError = false;
};

class FailedJobs {
public:
    FailedJobs(RunRecords& run, std::map<std::string, std::set<std::string>>& reasons,
               TestCatalog& catalog, NameFormTable& nameForms)
        : m_run(run),
          m_reasons(reasons),
          m_reports(m_run.texts.reports),
          m_catalog(catalog),
          m_nameForms(nameForms)
    {
    }

    void mark()
    {
        for (auto& [column, attempts] : m_run.columns) {
            std::erase_if(attempts, [&](const Attempt& one) {
                return isJobLine(one) && m_nameForms[one.nameForm].file == jobRowsFile;
            });
            forEachCell(std::span(attempts), [&, &name = column](std::span<const Attempt> cell) {
                if (std::ranges::any_of(cell, failsAJob, &Attempt::outcome))
                    noteFailures(name, cell);
            });
        }
        dropRepeatedBlame();
        std::map<std::int64_t, ReportId> lines;
        for (std::uint32_t id = 0; id < m_reports.size(); ++id) {
            const ReportInfo& report = m_reports[id];
            if (report.evidence != Evidence::JobLine)
                m_results[report.job.id].hasReports = true;
            else if (report.job.id != 0 && !report.columns.empty())
                lines.try_emplace(report.job.id, ReportId{id});
        }
        std::set<std::int64_t> cutShort;
        for (const CiJob& job : m_run.facts.jobs) {
            const auto line = lines.find(job.id);
            if (line == lines.end() || !isUnexplained(job))
                continue;
            cutShort.insert(job.id);
            if (!isSuperseded(job))
                addCell(job, line->second);
        }
        // A job stops at a failure. One report for all its tests does not show what it left out.
        for (ReportInfo& report : m_reports) {
            report.partial |= cutShort.contains(report.job.id)
                              || (lines.contains(report.job.id) && isOneForAJob(report.evidence));
        }
        for (auto& [column, attempts] : m_run.columns)
            sortByTest(attempts);
        dropEmptyColumns(m_run);
        std::erase_if(m_reasons,
                      [&](const auto& one) { return !m_run.columns.contains(one.first); });
    }

private:
    static bool isOneForAJob(Evidence evidence)
    {
        return evidence == Evidence::TestRows || evidence == Evidence::Statuses;
    }

    const ReportInfo& reportOf(const Attempt& one) const { return m_reports[raw(one.report)]; }
    bool isJobLine(const Attempt& one) const { return reportOf(one).evidence == Evidence::JobLine; }

    void noteFailures(const std::string& column, std::span<const Attempt> cell)
    {
        std::map<std::int64_t, std::vector<Attempt>> triesOfJob;
        for (const Attempt& attempt : cell)
            triesOfJob[reportOf(attempt).job.id].push_back(attempt);
        const TestId test = cell.front().test;
        for (const auto& [job, tries] : triesOfJob) {
            JobResults& results = m_results[job];
            if (std::ranges::any_of(tries, [&](const Attempt& one) { return isJobLine(one); }))
                results.blamed.insert(test);
            const auto [outcome, shown] = verdictOf(tries, m_reports);
            // A line counts only where it decides: reports of no known job may outrank it.
            if (!failsAJob(outcome)
                || (isJobLine(*shown) && !failsAJob(verdictOf(cell, m_reports).outcome)))
                continue;
            results.failed.insert(test);
            results.failedBackends.emplace(backendOf(column));
            results.hasError |= outcome == Outcome::Error || isJobLine(*shown);
            if (!isJobLine(*shown))
                m_reportedFailures[{job, test}].insert(column);
        }
    }

    /// A failure line does not tell the variant, such as "dist-nccl-init-env", that the reports do.
    void dropRepeatedBlame()
    {
        for (auto& [column, attempts] : m_run.columns) {
            std::erase_if(attempts, [&, &name = column](const Attempt& one) {
                if (!isJobLine(one))
                    return false;
                const auto found = m_reportedFailures.find({reportOf(one).job.id, one.test});
                return found != m_reportedFailures.end() && !found->second.contains(name);
            });
        }
    }

    std::span<const CiJob> namesakesOf(const CiJob& job) const
    {
        return std::ranges::equal_range(m_run.facts.jobs, job.name, {}, &CiJob::name);
    }

    bool isUnexplained(const CiJob& job)
    {
        if (job.conclusion != "failure" && job.conclusion != "pending")
            return isBadEnd(job.conclusion);
        const JobResults& own = m_results[job.id];
        if (!std::ranges::includes(own.failed, own.blamed))
            return true;
        if (!own.failed.empty())
            return own.blamed.empty() && !own.hasError && tellsOfSuddenEnd(job.failureLine);
        if (own.hasReports)
            return true;
        // For a new attempt GitHub copies the jobs that it does not run again, under new ids.
        for (const CiJob& other : namesakesOf(job)) {
            if (other.attempt < job.attempt && !m_results[other.id].failed.empty())
                return false;
        }
        const auto& loose = m_results[0].failedBackends;
        return job.column.empty() ? loose.empty()
                                  : !loose.contains(std::string(backendOf(job.column)))
                                        && !loose.contains("default");
    }

    /// A new attempt repeats a job. A cancelled one may also have given way to a new workflow run.
    bool isSuperseded(const CiJob& job) const
    {
        return std::ranges::any_of(namesakesOf(job), [&](const CiJob& later) {
            return later.id > job.id
                   && (later.conclusion == "success" || isBadEnd(later.conclusion))
                   && (later.attempt > job.attempt
                       || (job.conclusion == "cancelled" && isShardJob(job.name)));
        });
    }

    static std::string messageOf(const CiJob& job)
    {
        const std::string end = job.conclusion == "timed_out"   ? "The job timed out"
                                : job.conclusion == "cancelled" ? "The job was cancelled"
                                : job.conclusion == "pending"
                                    ? "The job has failed, and is still running"
                                    : "The job failed for a cause that its results do not show";
        return job.failureLine.empty() ? end : end + ": " + job.failureLine;
    }

    void addCell(const CiJob& job, ReportId line)
    {
        const std::string& column = m_reports[raw(line)].columns.front();
        if (m_run.columns[column].empty()) {
            const auto reason = "job \"" + job.name + "\"";
            m_run.facts.columns[column].reasons.insert(reason);
            m_reasons[column].insert(reason);
        }
        m_run.columns[column].push_back(
            {.test = m_catalog.intern(m_catalog.intern({jobRowsFile, "", ""}), job.name),
             .nameForm = m_nameForms.intern({std::string(jobRowsFile)}),
             .message = MessageId{m_run.texts.messages.intern(messageOf(job))},
             .report = line,
             .outcome = Outcome::Error});
    }

    RunRecords& m_run;
    std::map<std::string, std::set<std::string>>& m_reasons;
    std::vector<ReportInfo>& m_reports;
    TestCatalog& m_catalog;
    NameFormTable& m_nameForms;
    std::map<std::int64_t, JobResults> m_results;
    /// By job and test: the columns in which a report, not a failure line, has it red.
    std::map<std::pair<std::int64_t, TestId>, std::set<std::string>> m_reportedFailures;
};

} // namespace

void markFailedJobs(RunRecords& run, std::map<std::string, std::set<std::string>>& reasons,
                    TestCatalog& catalog, NameFormTable& nameForms)
{
    if (std::ranges::count(run.texts.reports, Evidence::JobLine, &ReportInfo::evidence) > 0)
        FailedJobs(run, reasons, catalog, nameForms).mark();
}

} // namespace crosshatch
