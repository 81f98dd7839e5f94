#include "importers/dialects/pytorch/services/clickhouse_jobs.h"

#include "importers/dialects/pytorch/services/clickhouse_sql.h"
#include "models/domain/json_string.h"
#include "models/domain/text.h"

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

} // namespace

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

} // namespace crosshatch::remote
