// What the HUD says of whole jobs: the commit and grid replies, its lists of failed jobs, and the
// results of out-of-tree CI. GitHub's list of jobs is read as well. A job names at most the tests
// that it failed with.

#include "importers/dialects/pytorch/ci/job_names.h"
#include "importers/dialects/pytorch/results/record_source.h"
#include "importers/dialects/pytorch/results/row_reports.h"
#include "importers/results/jobs/job_kinds.h"
#include "importers/results/reports/limits.h"
#include "importers/results/reports/node_ids.h"
#include "importers/results/reports/python_names.h"
#include "importers/results/text/text_stream.h"
#include "models/domain/error.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

std::string shortText(const Json& value)
{
    return scrubbed(value.text().substr(0, longestMessage));
}

/// In one reply the captures are lists in a list.
void collectTexts(const Json& value, std::vector<std::string_view>& texts)
{
    if (!value.text().empty())
        texts.push_back(value.text());
    for (const Json& item : value.items())
        collectTexts(item, texts);
}

std::optional<TestName> failedTestOf(const Json& job)
{
    std::vector<std::string_view> texts;
    collectTexts(job["failureCaptures"], texts);
    collectTexts(job["failureLines"], texts);
    for (const auto text : texts) {
        const auto file = text.find(".py::");
        if (file == std::string_view::npos)
            continue;
        const auto rest = text.substr(text.find_last_of(" '\"", file) + 1);
        auto id = leadingNodeId(rest);
        // "The following tests failed consistently: ['a.py::T::test', ...]".
        if (const auto quote = id.find('\''); quote < id.find('['))
            id = id.substr(0, quote);
        if (auto test = splitNodeId(id); test && faultInNames({id}).empty())
            return test;
    }
    return std::nullopt;
}

class JobReader {
public:
    explicit JobReader(Reading& reading) : m_reading(reading) {}

    void add(const Json& record)
    {
        if (record["shaGrid"]) {
            addGrid(record);
        } else if (record["jobs"]) {
            for (const Json& job : record["jobs"].items())
                addJob(job, shortText(job["name"]), shortText(record["commit"]["sha"]));
        } else if (record["failed_tests_json"]) {
            addOutOfTreeJob(record);
        } else {
            addJob(record, jobNameIn(record), shortText(record["sha"]));
        }
    }

private:
    void addGrid(const Json& grid)
    {
        const auto names = grid["jobNames"].items();
        for (const Json& row : grid["shaGrid"].items()) {
            const auto cells = row["jobs"].items();
            if (cells.size() > names.size())
                throw Error("the grid has more jobs than jobNames");
            for (std::size_t at = 0; at < cells.size(); ++at) {
                if (cells[at].members().empty())
                    continue;
                addJob(cells[at], shortText(names[at]), shortText(row["sha"]));
                // The cell stands for its runs, so what the others failed with is no verdict.
                for (const Json& other : cells[at]["cellRuns"].items()) {
                    if (other["id"].number() != cells[at]["id"].number())
                        list(other, shortText(names[at]), shortText(row["sha"]));
                }
            }
        }
    }

    const CiJob& list(const Json& job, std::string name, std::string commit)
    {
        const auto lines = job["failureLines"].items();
        CiJob listed{
            job["id"].number(),        static_cast<std::uint32_t>(job["runAttempt"].number()),
            std::move(name),           lowered(trimmed(shortText(job["conclusion"]))),
            shortText(job["htmlUrl"]), job["durationS"].milliseconds() / 1000};
        if (job["run_attempt"]) {
            listed.attempt = static_cast<std::uint32_t>(job["run_attempt"].number());
            listed.url = shortText(job["html_url"]);
        }
        if (isFailingButRunning(job))
            listed.conclusion = "pending";
        if (!lines.empty() && listed.conclusion != "success")
            listed.failureLine = shortText(lines.front());
        else if (const auto step = failedStepOf(job); !step.empty() && isBadEnd(listed.conclusion))
            listed.failureLine = "in the step \"" + scrubbed(step.substr(0, longestMessage)) + "\"";
        return m_reading.jobs.emplace_back(ListedJob{std::move(listed), std::move(commit)}).job;
    }

    /// Of the job that was listed last.
    Report& addReport()
    {
        const auto& [job, commit] = m_reading.jobs.back();
        Report& report = m_reading.reports.emplace_back();
        report.info.evidence = Evidence::JobLine;
        report.info.partial = true;
        report.info.job = {job.id, job.attempt, job.name};
        report.commit = commit;
        return report;
    }

    void addJob(const Json& job, std::string name, std::string commit)
    {
        const CiJob& listed = list(job, std::move(name), std::move(commit));
        const auto conclusion = conclusionOf(job);
        const auto test =
            conclusion == "failure" || conclusion == "timed_out" ? failedTestOf(job) : std::nullopt;
        // Even with no test in it, the report tells the run that this job must not look green.
        if (!test && !isFailedTestJob(job, listed.name))
            return;
        Report& report = addReport();
        if (test)
            addRecord(report, recordFor(report, *test), {Outcome::Fail, listed.failureLine});
    }

    void addOutOfTreeJob(const Json& job)
    {
        m_reading.jobs.push_back(
            {{job["check_run_id"].number(), static_cast<std::uint32_t>(job["run_attempt"].number()),
              shortText(job["downstream_repo"]) + " / " + jobNameIn(job),
              lowered(trimmed(shortText(job["conclusion"]))), shortText(job["workflow_run_url"]),
              job["duration_seconds"].milliseconds() / 1000},
             shortText(job["pytorch_head_sha"])});
        const std::string list(job["failed_tests_json"].text());
        const auto tests = m_parser.parse(list.empty() ? "[]" : list);
        if (!tests)
            m_reading.damage("job " + m_reading.jobs.back().job.name,
                             "its failed_tests_json is not JSON");
        const auto failed = tests ? tests->items() : std::vector<Json>();
        const CiJob& listed = m_reading.jobs.back().job;
        if (failed.empty() && !isFailedTestJob(job, listed.name))
            return;
        Report& report = addReport();
        for (const Json& test : failed) {
            const auto name = test.isObject() ? test["name"].text() : test.text();
            const auto [file, className] =
                splitPythonClassName(test["classname"].text(), test["file"].text());
            if (name.empty() || !faultInNames({file, className, name}).empty())
                continue;
            const auto named =
                splitNodeId(name).value_or(TestName{file, className, std::string(name)});
            addRecord(report, recordFor(report, named), {Outcome::Fail, test["message"].text()});
        }
    }

    Reading& m_reading;
    JsonParser m_parser;
};

bool isJobRecord(const Json& record)
{
    const auto jobs = record["jobs"].items();
    return record["shaGrid"].isList() || record["failed_tests_json"]
           || (record["jobName"] && record["conclusion"])
           || (!jobs.empty() && jobs.front()["id"].number() != 0 && jobs.front()["name"])
           || (record["jobs"].isList() && record["commit"]["sha"]);
}

void readJobs(RecordSource& source, Reading& reading)
{
    JobReader reader(reading);
    do {
        if (isJobRecord(source.record()))
            reader.add(source.record());
        else if (!isEnvelope(source))
            source.damage("a record is no job and was dropped");
    } while (source.advance());
    if (reading.jobs.empty())
        reading.refusal = "a reply of the HUD with no jobs";
}

} // namespace

extern const RecordFormat hudJobsFormat{isJobRecord, readJobs};

} // namespace crosshatch
