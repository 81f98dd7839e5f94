#include "importers/dialects/pytorch/ci/job_names.h"
#include "importers/results/remote/pull_service.h"
#include "importers/results/remote/reply_text.h"
#include "models/domain/text.h"

#include <algorithm>
#include <set>

namespace crosshatch::remote {
namespace {

/// About 2.5 MB. The server may give fewer.
constexpr int statusesPerPage = 10'000;
constexpr std::size_t mostStatuses = 5'000'000;

std::string hudPath(const Pull& pull, const std::string& path)
{
    return (pull.service.hasSecret() ? "/api/authed/" : "/api/") + path;
}

/// The authed route decodes each segment, and routes the result again.
std::string hudSegment(const Pull& pull, std::string_view text)
{
    const auto encoded = percentEncoded(text);
    return pull.service.hasSecret() ? percentEncoded(encoded) : encoded;
}

std::vector<Json> hudList(const Pull& pull, const std::string& path)
{
    const Json list = pull.service.json(hudPath(pull, path));
    if (!list.isList())
        throw pull.service.unexpected(hudPath(pull, path), "list");
    return list.items();
}

std::vector<Json> savedQuery(const Pull& pull, const char* name, const std::string& parameters)
{
    return hudList(pull, "clickhouse/" + hudSegment(pull, name)
                             + "?parameters=" + percentEncoded(parameters));
}

/// A regular expression with no character that JSON or SQL would need escaped.
std::string patternFor(std::string_view name)
{
    std::string pattern = "^";
    for (const char c : name) {
        if (contains("\"'\\^[]", {&c, 1}) || static_cast<unsigned char>(c) < ' ')
            pattern += '.';
        else if (contains(".$*+?(){}|", {&c, 1}))
            pattern += {'[', c, ']'};
        else
            pattern += c;
    }
    return pattern + "$";
}

/// The rows of all pages, with commas between them.
std::string statusesOf(const Pull& pull, const Json& job)
{
    const auto parameters =
        R"({"workflowId":)" + std::to_string(job["workflowId"].number()) + R"(,"runAttempt":)"
        + std::to_string(std::max<std::int64_t>(job["runAttempt"].number(), 1))
        + R"(,"searchString":")" + patternFor(job["jobName"].string()) + R"(","per_page":)"
        + std::to_string(statusesPerPage) + R"(,"offset":)";
    std::string rows;
    std::string previousStart;
    for (std::size_t offset = 0;;) {
        const auto page = savedQuery(pull, "tests/test_statuses_on_commit",
                                     parameters + std::to_string(offset) + "}");
        if (page.empty())
            return rows;
        if (page.front().json() == previousStart || offset > mostStatuses)
            throw Error(job["name"].string(), "the pages of its tests never end");
        previousStart = page.front().json();
        offset += page.size();
        for (const Json& row : page)
            rows.append(rows.empty() ? "" : ",\n").append(row.json());
    }
}

bool pullStatuses(const Pull& pull, const Json& job, PulledRun& run)
{
    const auto name = "statuses_" + std::to_string(job["id"].number()) + ".json";
    const auto download = [&](const std::filesystem::path& file) {
        const auto rows = statusesOf(pull, job);
        writeDownload(file, "[" + rows + "]\n");
        return !rows.empty();
    };
    const auto key = pull.service.address().shown + " " + name + " " + job["durationS"].json();
    const bool found = pull.cache.place(run.folder, name, key, download);
    run.files += found ? 1 : 0;
    return found;
}

bool pullZips(const Pull& pull, const Json& job, const std::vector<Json>& zips,
              std::string_view prefix, PulledRun& run)
{
    bool found = false;
    for (const Json& zip : zips) {
        const auto name = zip["name"].string();
        if (name.starts_with(prefix) && jobOfArtifact(name) == job["id"].number()
            && !zip["expired"].isTrue())
            found |=
                pullArtifact(pull, {name, zip["url"].string(), zip["sizeInBytes"].json()}, run);
    }
    return found;
}

/// Lists the newest job of each name: of all workflow runs, unless one is given.
Json describeHudCommit(const Pull& pull, const std::string& revision, std::int64_t workflowRun = 0)
{
    const auto path =
        hudPath(pull, pull.project + "/commit/" + hudSegment(pull, revision)
                          + (workflowRun == 0 ? "" : "?workflowId=" + std::to_string(workflowRun)));
    Json reply = pull.service.json(path);
    if (reply["commit"]["sha"].string().empty() || !reply["jobs"].isList())
        throw pull.service.unexpected(path, "commit and jobs");
    return reply;
}

/// The list also holds workflows that did not start, and jobs that were left out.
bool ranAJob(const Json& job)
{
    return job["workflowId"].number() != 0 && job["conclusion"].string() != "skipped";
}

bool isRestart(const Json& jobOrRun)
{
    return jobOrRun["runOrigin"].string() == "autorevert";
}

/// Autorevert runs a few test files again under the name of their job, and so hides the whole job.
void replaceRestarts(const Pull& pull, const Json& commit, std::multimap<std::string, Json>& jobs,
                     PulledRun& run)
{
    std::set<std::int64_t, std::greater<>> newestFirst;
    for (const auto& [name, job] : jobs) {
        if (!isRestart(job))
            continue;
        const auto workflow = job["workflowName"].string();
        for (const Json& other : commit["workflowIdsByName"][workflow].items()) {
            if (!isRestart(other))
                newestFirst.insert(other["id"].number());
        }
    }
    for (const auto id : newestFirst) {
        for (const Json& whole : describeHudCommit(pull, run.commit, id)["jobs"].items()) {
            const auto found = jobs.find(whole["name"].string());
            if (found != jobs.end() && isRestart(found->second) && ranAJob(whole))
                found->second = whole;
        }
    }
    std::vector<std::string> left;
    for (const auto& [name, job] : jobs) {
        if (isRestart(job) && isShardJob(name))
            left.push_back(name);
    }
    run.warnOf(left, "job", "run only by autorevert, which may leave tests out");
}

std::vector<Json> finishedJobs(const Pull& pull, const Json& commit, PulledRun& run)
{
    std::multimap<std::string, Json> jobs;
    for (const Json& job : commit["jobs"].items()) {
        if (ranAJob(job) && pull.wants(job["name"].string()))
            jobs.emplace(job["name"].string(), job);
    }
    replaceRestarts(pull, commit, jobs, run);
    std::vector<Json> finished;
    std::vector<std::string> running;
    for (const auto& [name, job] : jobs) {
        const auto conclusion = job["conclusion"].string();
        run.jobs[job["id"].number()] = {name, job};
        if (conclusion.empty() || conclusion == "pending" || conclusion == "queued"
            || isFailingButRunning(job))
            running.push_back(name);
        else
            finished.push_back(job);
    }
    run.warnOf(running, "job", "still running, which a later pull adds");
    return finished;
}

/// The latest commit of a pull request.
std::string hudHeadOf(const Pull& pull, std::int64_t pullRequest)
{
    const auto path = hudPath(pull, pull.project + "/pull/" + std::to_string(pullRequest));
    pull.announce("the pull request", 0, 0);
    const auto commits = pull.service.json(path)["shas"].items();
    if (commits.empty() || commits.back()["sha"].string().empty())
        throw pull.service.unexpected(path, "commits");
    return commits.back()["sha"].string();
}

std::string hudMergeBaseOf(const Pull& pull, const std::string& commit)
{
    const auto rows = savedQuery(pull, "merge_bases",
                                 R"({"shas":[")" + percentEncoded(commit) + R"("],"repo":")"
                                     + pull.project + R"("})");
    return rows.empty() ? "" : rows.front()["merge_base"].string();
}

/// For each job the best that the HUD has: its reports, else its tests' statuses, else the one
/// line that it failed with. A revision is a commit's id, whole or short, or a branch.
PulledRun pullHudCommit(const Pull& pull, const PullTarget& target)
{
    const auto revision = target.number > 0 ? hudHeadOf(pull, target.number) : target.revision;
    // Not named after a branch, which could be taken for a device.
    PulledRun run{pull.cache.newFolder("pulled")};
    pull.announce("the list of jobs", 0, 0);
    Json commit = describeHudCommit(pull, revision);
    run.commit = commit["commit"]["sha"].string();
    // The HUD resolves any name of a commit, but finds jobs by the whole id alone.
    if (run.commit != revision)
        commit = describeHudCommit(pull, run.commit);

    const auto jobs = finishedJobs(pull, commit, run);
    std::map<std::int64_t, std::vector<Json>> zipsOfWorkflow;
    std::vector<std::string> withStatuses;
    std::vector<std::string> withNoResults;
    for (std::size_t done = 0; done < jobs.size(); ++done) {
        const Json& job = jobs[done];
        const auto name = job["name"].string();
        pull.announce(name, done, jobs.size());
        const auto workflow = job["workflowId"].number();
        if (!zipsOfWorkflow.contains(workflow))
            zipsOfWorkflow[workflow] = hudList(pull, "artifacts/s3/" + std::to_string(workflow));
        const auto& zips = zipsOfWorkflow[workflow];
        if (pullZips(pull, job, zips, "test-reports-", run)
            || pullZips(pull, job, zips, "test-jsons-", run)) {
            // A crash leaves no report, only a log.
            if (job["conclusion"].string() != "success")
                pullZips(pull, job, zips, "logs-", run);
        } else if (isShardJob(name) && pullStatuses(pull, job, run)) {
            withStatuses.push_back(name);
        } else if (isShardJob(name)) {
            withNoResults.push_back(name);
        }
    }
    run.warnOf(withStatuses, "job", "with no reports left, so with statuses but no messages");
    run.warnOf(withNoResults, "job", "with no results beyond the line that it failed with, if any");
    return run;
}

/// The HUD's own pages: "/pr/12" and "/pr/owner/name/12".
PullTarget targetOfHudLink(const std::string& text)
{
    const auto address = parsePastedLink(text);
    if (!address)
        return {};
    const auto parts = split(address->path, "/");
    if ((parts.size() != 2 && parts.size() != 4) || parts[0] != "pr")
        return {};
    return {parts.size() == 4 ? joined(std::span(parts).subspan(1, 2), "/") : "",
            wholeNumber(parts.back()).value_or(0), "", address->host};
}

PullTarget parseHudTarget(const std::string& text)
{
    if (auto link = targetOfLink(text))
        return link.isRun ? PullTarget() : link;
    if (auto link = targetOfHudLink(text))
        return link;
    if (looksLikeCommitId(text))
        return {.revision = lowered(text)};
    if (const auto number = wholeNumber(text.substr(text.starts_with('#') ? 1 : 0)))
        return {.number = *number};
    const bool mayBeBranch =
        !text.starts_with('.') && text.find_first_of(" :#?@") == std::string::npos;
    return {.revision = mayBeBranch ? text : ""};
}

} // namespace

extern const PullService hudService{
    .name = "hud",
    .wording = {.server = "the HUD",
                .command = "A commit or pull request, from PyTorch's HUD",
                .target = "A link, commit, branch, or pull request's number",
                .title = "PyTorch's HUD",
                .hint = "A link, a commit, a branch, or a pull request's number",
                .takes = "a commit, a branch, a pull request's number or the link of a commit or "
                         "pull request",
                .access = ": it takes a GitHub token with write access to PyTorch"},
    .urlVariables = {"CROSSHATCH_HUD_URL"},
    .secretVariables = {"CROSSHATCH_HUD_TOKEN"},
    .defaultUrl = "https://hud.pytorch.org",
    .defaultProject = "pytorch/pytorch",
    .parseTarget = parseHudTarget,
    .fetch = pullHudCommit,
    .mergeBaseOf = hudMergeBaseOf,
};

} // namespace crosshatch::remote
