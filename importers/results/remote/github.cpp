#include "importers/results/jobs/job_kinds.h"
#include "importers/results/remote/pull_service.h"
#include "importers/results/remote/reply_text.h"
#include "models/domain/text.h"
#include "models/suite/first_answer.h"

#include <algorithm>
#include <array>
#include <set>

namespace crosshatch::remote {
namespace {

/// Above this, an artifact is taken for a build product unless its name speaks of results.
constexpr std::int64_t largestUnnamedArtifact = 20 << 20;

bool speaksOfResults(const std::string& name)
{
    const auto lower = lowered(name);
    return std::ranges::count(split(lower, "-_. "), "ut") > 0
           || std::ranges::any_of(std::array{"test", "report", "result", "junit", "xml"},
                                  [&](const char* word) { return contains(lower, word); });
}

Json describeActionsRun(const Pull& pull, const std::string& url)
{
    try {
        return pull.service.json(url);
    } catch (const Refusal& refusal) {
        if (refusal.status != 404)
            throw;
        throw Error(refusal.what()
                    + std::string("; there is no such run, or the repository is private and "
                                  "$GITHUB_TOKEN does not open it"));
    }
}

void listJobs(const Pull& pull, const std::string& url, PulledRun& run)
{
    try {
        for (const auto& job :
             pull.service.pagedList(url + "/jobs?filter=all&per_page=100", "jobs"))
            run.jobs[job["id"].number()] = {job["name"].string(), job};
    } catch (const Refusal& refusal) {
        if (refusal.status != 404 && refusal.status != 410)
            throw;
        run.warnings.push_back({{}, "the run's jobs are no longer listed"});
    }
}

/// A job that --only leaves out must not turn the run red for want of its results.
void keepWantedJobs(const Pull& pull, const std::vector<Json>& artifacts, PulledRun& run)
{
    std::set<std::int64_t> named;
    for (const Json& item : artifacts) {
        if (pull.wants(item["name"].string()))
            named.insert(jobOfArtifact(item["name"].string()));
    }
    std::erase_if(run.jobs, [&](const auto& job) {
        return !named.contains(job.first) && !pull.wants(job.second.name);
    });
}

std::vector<Artifact> chooseArtifacts(const Pull& pull, std::vector<Json> listed,
                                      std::vector<std::string>& expired, PulledRun& run)
{
    std::ranges::stable_sort(listed, {}, [](const Json& item) { return item["id"].number(); });
    std::set<std::string> available;
    for (const Json& item : listed) {
        if (!item["expired"].isTrue() && pull.wants(item["name"].string()))
            available.insert(item["name"].string());
    }
    std::vector<Artifact> chosen;
    std::vector<std::string> large;
    // A list that grows while it is paged repeats items.
    std::set<std::string> seen;
    for (const Json& item : listed) {
        const auto name = item["name"].string();
        const auto url = item["archive_download_url"].string();
        const auto size = item["size_in_bytes"].number();
        const auto job = run.jobs.find(jobOfArtifact(name));
        const bool isWanted =
            pull.wants(name) || (job != run.jobs.end() && pull.wants(job->second.name));
        if (!isWanted || firstAnswerOf<&Dialect::pulling, &Pulling::isRedundant>(name, available)
            || !seen.insert(name + url).second)
            continue;
        if (item["expired"].isTrue())
            expired.push_back(name);
        else if (pull.only.empty() && size > largestUnnamedArtifact && !speaksOfResults(name))
            large.push_back(name);
        else
            chosen.push_back({name, url, item["updated_at"].string() + " " + std::to_string(size)});
    }
    run.warnOf(large, "large artifact", "left out as no results, unless named with --only");
    return chosen;
}

/// The artifacts of all attempts of the run.
PulledRun pullActionsRun(const Pull& pull, const PullTarget& target)
{
    requireGitHubOfLink(target, pull.service.address().host);
    const auto runId = std::to_string(target.number);
    PulledRun run{pull.cache.newFolder(runId)};
    const auto url = "/repos/" + pull.project + "/actions/runs/" + runId;
    pull.announce("the list of artifacts", 0, 0);
    const Json about = describeActionsRun(pull, url);
    run.commit = about["head_sha"].string();
    if (run.commit.empty())
        throw pull.service.unexpected(url, "commit");
    const bool isFinished = about["status"].string() == "completed";
    if (!isFinished)
        run.warnings.push_back({{}, "the run has not finished; pull again to add the rest"});

    const auto listed = pull.service.pagedList(url + "/artifacts?per_page=100", "artifacts");
    const auto namesJob = [](const Json& item) { return jobOfArtifact(item["name"].string()); };
    if (!isFinished || isBadEnd(about["conclusion"].string())
        || std::ranges::any_of(listed, namesJob))
        listJobs(pull, url, run);
    keepWantedJobs(pull, listed, run);
    if (listed.empty()) {
        std::string text = "the run has no artifacts on GitHub";
        for (const Pulling* pulling : partsOfDialects<&Dialect::pulling>())
            text.append("; ").append(pulling->elsewhere);
        run.warnings.push_back({{}, text});
    }
    std::vector<std::string> expired;
    const auto chosen = chooseArtifacts(pull, listed, expired, run);
    for (std::size_t done = 0; done < chosen.size(); ++done) {
        pull.announce(chosen[done].name, done, chosen.size());
        if (!pullArtifact(pull, chosen[done], run))
            expired.push_back(chosen[done].name);
    }
    run.warnOf(expired, "artifact", "expired or deleted");
    return run;
}

PullTarget parseActionsTarget(const std::string& text)
{
    if (auto link = targetOfLink(text))
        return link.isRun ? link : PullTarget();
    return {.number = wholeNumber(text.substr(text.starts_with('#') ? 1 : 0)).value_or(0),
            .isRun = true};
}

} // namespace

extern const PullService gitHubService{
    .name = "github",
    .wording = {.server = "GitHub",
                .command = "The artifacts of a GitHub Actions run",
                .target = "The run's link or id",
                .title = "GitHub Actions",
                .hint = "A run's link or id",
                .takes = "the link or the id of an Actions run",
                .access = ": it takes a token that may read the repository's Actions"},
    // A job on GitHub Enterprise has the second, with a token that is for that host only.
    .urlVariables = {"CROSSHATCH_GITHUB_URL", "GITHUB_API_URL"},
    .secretVariables = {"GITHUB_TOKEN", "GH_TOKEN"},
    .defaultUrl = "https://api.github.com",
    .parseTarget = parseActionsTarget,
    .fetch = pullActionsRun,
};

} // namespace crosshatch::remote
