#include "importers/dialects/pytorch/services/clickhouse_sql.h"
#include "importers/results/jobs/ci_jobs.h"
#include "importers/results/remote/pull_service.h"
#include "models/domain/json_string.h"
#include "models/domain/text.h"

#include <algorithm>
#include <set>

namespace crosshatch::remote {
namespace {

/// The HUD's table has them all, while a vendor's copy may have only the first five. Those that
/// end in "_kg" also tell of a keep-going job that has failed and still runs.
std::string selectedJobColumns(const TableColumns& columns)
{
    std::string list = "id, workflow_name, name, status, head_sha";
    for (const std::string plain : {"conclusion", "conclusion_kg", "run_attempt", "html_url"}) {
        if (columns.contains(plain))
            list += ", " + plain;
    }
    if (columns.contains("created_at"))
        list += ", toUInt32(toDateTime(created_at)) AS created";
    for (const std::string tuple : {"torchci_classification_kg", "torchci_classification"}) {
        if (columns.contains(tuple) && contains(columns.at(tuple), "line String"))
            return list.append(", tupleElement(" + tuple + ", 'line') AS failure_line");
    }
    return list;
}

/// The table is sorted by id and has no index of commits. A view that is sorted by commit has.
std::string jobsOfCommit(const Pull& pull, const std::string& commit)
{
    // A range, unlike a function of the column, can use a key. No digit of an id follows "f".
    auto condition = commit.size() >= 40 ? "head_sha = " + sqlText(commit)
                                         : "head_sha >= " + sqlText(commit) + " AND head_sha < "
                                               + sqlText(commit + "g");
    if (!hasTable(pull, "materialized_views", "workflow_job_by_head_sha"))
        return condition;
    return "id IN (SELECT id FROM materialized_views.workflow_job_by_head_sha WHERE " + condition
           + ") AND " + condition;
}

bool hasCompleted(const Json& row)
{
    return row["status"].string() == "completed";
}

/// In the shape of the HUD's own reply.
Json jobReplyOf(const Json& row, const std::string& name)
{
    auto json = R"({"id":)" + std::to_string(row["id"].number()) + R"(,"runAttempt":)"
                + std::to_string(row["run_attempt"].number());
    const auto add = [&](const char* key, const std::string& text) {
        appendJsonString(json.append(",\"").append(key).append("\":"), text);
    };
    add("name", name);
    add("htmlUrl", row["html_url"].string());
    auto conclusion = row["conclusion"].string();
    if (conclusion.empty())
        conclusion = row["conclusion_kg"].string();
    add("conclusion", conclusion.empty() && !hasCompleted(row) ? "pending" : conclusion);
    if (!row["failure_line"].string().empty())
        json += R"(,"failureLines":[)" + row["failure_line"].json() + "]";
    if (!hasCompleted(row))
        json += R"(,"durationS":0)";
    return Json::parse(json + "}").value_or(Json());
}

/// Fills in the run's commit and jobs. Returns the jobs that have finished: by id, when each was
/// created, in seconds since 1970, or zero if the server does not say.
std::map<std::int64_t, std::int64_t> findJobsOfCommit(const Pull& pull, const std::string& commit,
                                                      PulledRun& run)
{
    const auto selected = selectedJobColumns(columnsOfTable(pull, "default.workflow_job"));
    const auto progressOf = [](const Json& row) {
        return std::pair(hasCompleted(row), !row["failure_line"].string().empty());
    };
    std::set<std::string> commits;
    // A job has a row for each of its states until the server merges them.
    std::map<std::int64_t, Json> latest;
    for (const Json& row :
         selectRows(pull, "SELECT " + selected + " FROM default.workflow_job WHERE "
                              + jobsOfCommit(pull, commit))) {
        commits.insert(row["head_sha"].string());
        Json& kept = latest[row["id"].number()];
        if (progressOf(row) >= progressOf(kept))
            kept = row;
    }
    if (commits.size() > 1)
        throw Error(commit, "is the start of several commits: " + joined(commits, ", "));
    run.commit = commits.empty() ? commit : *commits.begin();
    if (commits.empty())
        run.warnings.push_back({{}, "the server has no job of this commit"});

    std::map<std::int64_t, std::int64_t> finished;
    for (const auto& [id, row] : latest) {
        const auto workflow = row["workflow_name"].string();
        const auto name = (workflow.empty() ? "" : workflow + " / ") + row["name"].string();
        if (!pull.wants(name))
            continue;
        run.jobs[id] = {name, jobReplyOf(row, name)};
        if (hasCompleted(row))
            finished[id] = row["created"].number();
    }
    return finished;
}

/// The table's key starts with the job, and each day of insertion is a partition. No row is older
/// than its job; the margin is for time zones and clocks.
std::string rowsOfJobs(const std::map<std::int64_t, std::int64_t>& createdById)
{
    constexpr std::int64_t margin = std::int64_t{2} * 24 * 60 * 60;
    std::vector<std::string> ids;
    auto earliest = createdById.begin()->second;
    for (const auto& [id, created] : createdById) {
        ids.push_back(std::to_string(id));
        earliest = std::min(earliest, created);
    }
    return " FROM tests.all_test_runs WHERE job_id "
           + (ids.size() == 1 ? "= " + ids.front() : "IN (" + joined(ids, ",") + ")")
           + (earliest <= margin ? ""
                                 : " AND toDate(time_inserted) >= toDate(toDateTime("
                                       + std::to_string(earliest - margin) + "))");
}

std::map<std::int64_t, std::int64_t>
countRowsOfJobs(const Pull& pull, const std::map<std::int64_t, std::int64_t>& createdById)
{
    std::map<std::int64_t, std::int64_t> counts;
    if (createdById.empty())
        return counts;
    for (const Json& row : selectRows(pull, "SELECT job_id, count() AS total"
                                                + rowsOfJobs(createdById) + " GROUP BY job_id"))
        counts[row["job_id"].number()] = row["total"].number();
    return counts;
}

/// Some servers keep an array of tuples as one array for each member: "failure.message".
std::string eventColumns(const TableColumns& columns)
{
    std::string list;
    for (const std::string event : {"failure", "error", "skipped", "rerun"}) {
        std::vector<std::string> arrays;
        std::vector<std::string> members;
        for (const char* member : {"type", "message", "text", "1", "2", "3"}) {
            const auto name = event + "." + member;
            if (columns.contains(name)) {
                arrays.push_back("`" + name + "`");
                members.push_back("m_" + std::string(member));
            }
        }
        const auto tuple = "(" + joined(members, ", ") + ")";
        list += ", ";
        if (!arrays.empty())
            list.append("arrayMap(" + tuple)
                .append(" -> tuple" + tuple)
                .append(", " + joined(arrays, ", ") + ") AS ");
        list += event;
    }
    return list;
}

/// In a fixed order, so that the same rows make the same file, and earlier reports come first.
std::string rowsQuery(const TableColumns& columns, std::int64_t job, std::int64_t created)
{
    std::string more;
    // GoogleTest gives a test that did not run in these two, with no event.
    for (const std::string name : {"status", "result"})
        more += columns.contains(name) ? ", " + name : "";
    // The bucket and key of the file that a row came from, which is one report.
    std::string report;
    for (const std::string name : {"meta", "_meta"})
        report += columns.contains(name) ? ", " + name : "";
    return "SELECT job_id, workflow_id, workflow_run_attempt, invoking_file, file, classname, "
           "name, time"
           + eventColumns(columns) + more + ", time_inserted" + report
           + rowsOfJobs({{job, created}}) + " ORDER BY time_inserted" + report
           + ", invoking_file, classname, name, length(failure) + length(error) DESC, time";
}

void pullRowsOfJob(const Pull& pull, const std::string& query, std::int64_t job, std::int64_t rows,
                   PulledRun& run)
{
    Request request = selecting(query);
    request.isWhole = [rows](const Reply& reply) {
        return reply.lines >= static_cast<std::uintmax_t>(rows) && reply.tail.ends_with('\n');
    };
    const auto name = "rows_" + std::to_string(job) + ".jsonl";
    const auto key = pull.service.address().shown + " " + query + " " + std::to_string(rows);
    pull.cache.place(run.folder, name, key, [&](const std::filesystem::path& file) {
        request.file = file;
        pull.service.send(request);
        return true;
    });
    ++run.files;
}

/// A commit's rows, a file for each job. The revision may be the start of an id.
PulledRun pullClickHouseCommit(const Pull& pull, const PullTarget& target)
{
    PulledRun run{pull.cache.newFolder("pulled")};
    pull.announce("the list of jobs", 0, 0);
    const auto finished = findJobsOfCommit(pull, target.revision, run);
    const auto counts = countRowsOfJobs(pull, finished);
    const auto columns = columnsOfTable(pull, "tests.all_test_runs");
    std::vector<std::string> running;
    std::vector<std::string> withNoRows;
    std::size_t done = 0;
    for (const auto& [id, job] : run.jobs) {
        const std::string& name = job.name;
        if (!finished.contains(id)) {
            running.push_back(name);
        } else if (counts.contains(id)) {
            pull.announce(name, done++, counts.size());
            pullRowsOfJob(pull, rowsQuery(columns, id, finished.at(id)), id, counts.at(id), run);
        } else if (isShardJob(name)) {
            withNoRows.push_back(name);
        }
    }
    run.warnOf(running, "job", "still running, which a later pull adds");
    run.warnOf(withNoRows, "job", "with no rows");
    return run;
}

std::string clickHouseMergeBaseOf(const Pull& pull, const std::string& commit)
{
    if (!hasTable(pull, "default", "merge_bases"))
        return {};
    const auto rows = selectRows(pull, "SELECT merge_base FROM default.merge_bases WHERE sha = "
                                           + sqlText(commit) + " LIMIT 1");
    return rows.empty() ? "" : rows.front()["merge_base"].string();
}

PullTarget parseCommitTarget(const std::string& text)
{
    if (auto link = targetOfLink(text); !link.revision.empty())
        return link;
    return {.revision = looksLikeCommitId(text) ? lowered(text) : ""};
}

std::vector<std::string> clickHouseCredentials(const std::string& password)
{
    std::vector headers{"X-ClickHouse-User: " + pullSetting({"CLICKHOUSE_USER"}, "default")};
    if (!password.empty())
        headers.push_back("X-ClickHouse-Key: " + password);
    return headers;
}

} // namespace

extern const PullService clickHouseService{
    .name = "clickhouse",
    .wording = {.server = "ClickHouse",
                .command = "A commit, from a server with the HUD's tables",
                .target = "A commit's id or link",
                .title = "ClickHouse, with the HUD's tables",
                .hint = "A commit's id or link",
                .takes = "a commit's link, or 7 or more digits of its id",
                .access = " and $CLICKHOUSE_USER"},
    .urlVariables = {"CROSSHATCH_CLICKHOUSE_URL"},
    .secretVariables = {"CLICKHOUSE_PASSWORD"},
    .defaultProject = "pytorch/pytorch",
    .takesProject = false,
    .credentials = clickHouseCredentials,
    .parseTarget = parseCommitTarget,
    .fetch = pullClickHouseCommit,
    .mergeBaseOf = clickHouseMergeBaseOf,
};

} // namespace crosshatch::remote
