#include "importers/results/remote/clickhouse.h"

#include "models/domain/text.h"

#include <algorithm>
#include <set>

namespace crosshatch::remote {
namespace {

/// Version 18 has no query parameters.
std::string sqlText(std::string_view text)
{
    std::string literal = "'";
    for (const char c : text) {
        literal += isAlphanumeric(c) ? std::string(1, c)
                                     : "\\x" + hexDigits(static_cast<unsigned char>(c), 2);
    }
    return literal + "'";
}

/// A server that fails after its first rows has already said 200. It appends the exception: as
/// text, as a last row, or between markers, depending on its version.
std::string exceptionIn(const Reply& reply)
{
    const std::string_view text = trimmed(reply.tail.empty() ? reply.body : reply.tail);
    const auto lastLine = afterLast(text, '\n');
    if (const auto row = JsonValue::parse(lastLine))
        return (*row)["exception"].text();
    const auto mention = text.find("DB::Exception", text.rfind("}\n") + 1);
    if (mention == std::string_view::npos)
        return {};
    const auto start = text.rfind("Code: ", mention);
    return std::string(firstLine(text.substr(start == std::string_view::npos ? mention : start)));
}

Request selecting(const std::string& sql)
{
    return {.url = "/", .body = sql + " FORMAT JSONEachRow", .lastingFault = exceptionIn};
}

std::vector<JsonValue> selectRows(const Pull& pull, const std::string& sql)
{
    const Reply reply = pull.service.send(selecting(sql));
    std::vector<JsonValue> rows;
    for (const auto line : split(reply.body, "\r\n")) {
        const auto row = JsonValue::parse(line);
        if (!row)
            throw pull.service.unexpected("/", "rows of JSON");
        rows.push_back(*row);
    }
    return rows;
}

/// The ids of the jobs that have finished.
std::set<std::int64_t> findJobsOfCommit(const Pull& pull, const std::string& commit, PulledRun& run)
{
    const auto condition =
        commit.size() >= 40
            ? "head_sha = " + sqlText(commit)
            : "substring(head_sha, 1, " + std::to_string(commit.size()) + ") = " + sqlText(commit);
    std::set<std::string> commits;
    std::set<std::int64_t> finished;
    // A job has a row for each of its states until the server merges them.
    for (const JsonValue& job : selectRows(pull, "SELECT id, workflow_name, name, status, head_sha "
                                                 "FROM default.workflow_job WHERE "
                                                     + condition)) {
        commits.insert(job["head_sha"].text());
        const auto workflow = job["workflow_name"].text();
        const auto name = (workflow.empty() ? "" : workflow + " / ") + job["name"].text();
        if (!pull.wants(name))
            continue;
        run.jobs[job["id"].number()] = name;
        if (job["status"].text() == "completed")
            finished.insert(job["id"].number());
    }
    if (commits.size() > 1)
        throw Error(commit, "is the start of several commits: " + joined(commits, ", "));
    run.commit = commits.empty() ? commit : *commits.begin();
    if (commits.empty())
        run.warnings.push_back({{}, "the server has no job of this commit"});
    return finished;
}

std::map<std::int64_t, std::int64_t> countRowsOfJobs(const Pull& pull,
                                                     const std::set<std::int64_t>& jobs)
{
    std::vector<std::string> ids;
    std::ranges::transform(jobs, std::back_inserter(ids),
                           [](auto id) { return std::to_string(id); });
    std::map<std::int64_t, std::int64_t> counts;
    if (ids.empty())
        return counts;
    for (const JsonValue& row :
         selectRows(pull, "SELECT job_id, count() AS total FROM tests.all_test_runs WHERE job_id "
                          "IN ("
                              + joined(ids, ",") + ") GROUP BY job_id"))
        counts[row["job_id"].number()] = row["total"].number();
    return counts;
}

/// Some servers keep an array of tuples as one array for each member: "failure.message".
std::string eventColumns(const Pull& pull)
{
    const auto columns = selectRows(pull, "DESCRIBE TABLE tests.all_test_runs");
    std::string list;
    for (const std::string event : {"failure", "error", "skipped", "rerun"}) {
        std::vector<std::string> arrays;
        std::vector<std::string> members;
        for (const char* member : {"type", "message", "text", "1", "2", "3"}) {
            const auto name = event + "." + member;
            if (std::ranges::count(columns, name, [](auto& row) { return row["name"].text(); })
                > 0) {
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

void pullRowsOfJob(const Pull& pull, const std::string& events, std::int64_t job, std::int64_t rows,
                   PulledRun& run)
{
    // In a fixed order, so that the same rows make the same file, and earlier tries come first.
    Request request =
        selecting("SELECT job_id, workflow_id, workflow_run_attempt, invoking_file, file, "
                  "classname, name, time"
                  + events + " FROM tests.all_test_runs WHERE job_id = " + std::to_string(job)
                  + " ORDER BY time_inserted, invoking_file, classname, name, "
                    "length(failure) + length(error) DESC, time");
    request.isWhole = [rows](const Reply& reply) {
        return reply.lines >= static_cast<std::uintmax_t>(rows) && reply.tail.ends_with('\n');
    };
    const auto name = "rows_" + std::to_string(job) + ".jsonl";
    const auto key = pull.service.address().shown + " " + name + " " + std::to_string(rows);
    pull.cache.place(run.folder, name, key, [&](const std::filesystem::path& file) {
        request.file = file;
        pull.service.send(request);
        return true;
    });
    ++run.files;
}

} // namespace

void pullClickHouseCommit(const Pull& pull, const std::string& commit, PulledRun& run)
{
    pull.announce("the list of jobs", 0, 0);
    const auto finished = findJobsOfCommit(pull, commit, run);
    const auto counts = countRowsOfJobs(pull, finished);
    const auto events = eventColumns(pull);
    std::vector<std::string> running;
    std::vector<std::string> withNoRows;
    std::size_t done = 0;
    for (const auto& [id, name] : run.jobs) {
        if (!finished.contains(id)) {
            running.push_back(name);
        } else if (counts.contains(id)) {
            pull.announce(name, done++, counts.size());
            pullRowsOfJob(pull, events, id, counts.at(id), run);
        } else if (isShardJob(name)) {
            withNoRows.push_back(name);
        }
    }
    run.warnOf(running, "job", "still running, which a later pull adds");
    run.warnOf(withNoRows, "job", "with no rows");
}

std::string clickHouseMergeBaseOf(const Pull& pull, const std::string& commit)
{
    if (selectRows(pull, "SELECT name FROM system.tables WHERE database = 'default' AND name = "
                         "'merge_bases'")
            .empty())
        return {};
    const auto rows = selectRows(pull, "SELECT merge_base FROM default.merge_bases WHERE sha = "
                                           + sqlText(commit) + " LIMIT 1");
    return rows.empty() ? "" : rows.front()["merge_base"].text();
}

} // namespace crosshatch::remote
