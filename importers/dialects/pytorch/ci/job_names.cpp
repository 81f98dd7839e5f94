#include "importers/dialects/pytorch/ci/job_names.h"

#include "importers/dialects/pytorch/ci/listed_tests.h"
#include "importers/results/archives/unpacking.h"
#include "importers/results/jobs/job_kinds.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// "test (config, 1, 5, runner)".
bool isNamedAsShard(std::string_view name)
{
    const auto fields = split(afterLast(name, '('), ", )");
    return name.ends_with(')') && fields.size() >= 3 && std::ranges::all_of(fields[1], isDigit)
           && std::ranges::all_of(fields[2], isDigit);
}

bool dropPrefix(std::string_view& text, std::initializer_list<std::string_view> prefixes)
{
    for (const auto prefix : prefixes) {
        if (text.starts_with(prefix)) {
            text.remove_prefix(prefix.size());
            return true;
        }
    }
    return false;
}

/// "test-reports-[runattempt2-]<key>-<config>-<shard>-<shards>-<runner>_<job id>.zip". Key, config
/// and runner may all hold dashes.
JobInPath jobOfArtifactName(std::string_view name)
{
    name = withoutArchiveSuffix(name);
    // A browser numbers a second download: "... (1).zip".
    name = name.substr(0, name.find(" ("));
    if (!dropPrefix(name, {"test-reports-", "test-jsons-", "logs-"}))
        return {};
    JobInPath found{digitsIn<std::int64_t>(afterLast(name, '_'))};
    if (found.id != 0)
        name = beforeLast(name, '_');
    if (dropPrefix(name, {"runattempt"})) {
        found.attempt = digitsIn<std::uint32_t>(name.substr(0, name.find('-')));
        name.remove_prefix(name.find('-') + 1);
    }
    if (!dropPrefix(name, {"test-osdc-", "build-and-test-"}))
        name.remove_prefix(name.find('-') + 1);
    const auto parts = split(name, "-");
    for (std::size_t at = 1; found.id != 0 && at + 2 < parts.size(); ++at) {
        if (digitsIn<unsigned>(parts[at]) == 0 || digitsIn<unsigned>(parts[at + 1]) == 0)
            continue;
        const auto offsetOf = [&](std::size_t part) { return parts[part].data() - name.data(); };
        found.artifact = {.key = "test",
                          .config = std::string(name.substr(0, offsetOf(at) - 1)),
                          .runner = std::string(name.substr(offsetOf(at + 2)))};
        return found;
    }
    return {};
}

JobInPath jobOfArtifactPath(std::span<const std::string_view> path)
{
    auto found = jobOfArtifactName(path.back());
    // The bucket's layout: "<run>/<attempt>/artifact/<zip>".
    if (const auto at = path.size() - 1; found.artifact && found.attempt == 0 && at >= 2
                                         && path[at - 1] == "artifact" && path[at - 2].size() <= 2)
        found.attempt = digitsIn<std::uint32_t>(path[at - 2]);
    return found;
}

} // namespace

std::optional<JobName> parseTestJobName(std::string_view name)
{
    name = trimmed(name);
    // The last list: a build's own name may hold parentheses.
    const auto open = name.rfind(" (");
    if (open == std::string_view::npos || !name.ends_with(')'))
        return std::nullopt;
    const auto slash = name.rfind(" / ", open);
    if (slash == std::string_view::npos || slash + 3 > open)
        return std::nullopt;

    JobName job{std::string(name.substr(0, slash)),
                std::string(name.substr(slash + 3, open - slash - 3))};
    for (const auto piece : split(name.substr(open + 2, name.size() - open - 3), ",")) {
        const auto setting = trimmed(piece);
        const bool isFlag = setting == "unstable" || setting == "rerun_disabled_tests"
                            || setting == "mem_leak_check";
        if (job.config.empty())
            job.config = setting;
        else if (std::ranges::all_of(setting, isDigit))
            continue;
        else if (job.runner.empty() && !isFlag)
            job.runner = setting;
        else
            job.flags.emplace_back(setting);
    }
    job.mode = job.hasFlag("mem_leak_check") ? "mem_leak_check" : "";
    return job;
}

std::string jobNameOfEnvironment(const std::string& build, const std::string& config)
{
    return build.empty() ? "" : build + " / test (" + (config.empty() ? "default" : config) + ")";
}

bool isFailingButRunning(const Json& job)
{
    const auto seconds = job["durationS"].json();
    return conclusionOf(job) == "failure"
           && (seconds == "0" || seconds == "0.0" || seconds == "\"0\"");
}

extern const CiJobs pytorchJobs{
    .parseName = parseTestJobName,
    .isShard = isNamedAsShard,
    .jobOfArtifact = jobOfArtifactPath,
    .columnOf = columnOfTestJob,
    .remarksOn = remarksOfLists,
};

} // namespace crosshatch
