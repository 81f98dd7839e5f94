#include "importers/dialects/pytorch/services/clickhouse_jobs.h"
#include "importers/dialects/pytorch/services/clickhouse_sql.h"
#include "importers/results/jobs/ci_jobs.h"
#include "importers/results/jobs/job_kinds.h"
#include "importers/results/remote/pull_service.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch::remote {
namespace {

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
           "name, "
           "time"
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
