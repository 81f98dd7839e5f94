#include "importers/dialects/pytorch/ci/listed_tests.h"

#include "importers/dialects/pytorch/ci/job_names.h"
#include "importers/dialects/pytorch/ci/test_modes.h"
#include "importers/dialects/pytorch/reading/device_lists.h"
#include "models/domain/dtype.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"

#include <algorithm>

namespace crosshatch {
namespace {

enum class PlatformFit : std::uint8_t { Ignored, No, Unknown, Yes };

std::string_view systemOf(std::string_view column, const JobKey& job)
{
    const auto text = lowered(job.series + " " + job.runner);
    if (contains(text, "macos") || backendOf(column) == "mps")
        return "mac";
    if (contains(text, "win-") || contains(text, "windows"))
        return "win";
    return contains(text, "linux") ? "linux" : "";
}

PlatformFit platformFit(std::string_view platform, std::string_view column, const JobKey& job)
{
    const auto fit = [](bool holds) { return holds ? PlatformFit::Yes : PlatformFit::No; };
    if (platform == "rocm" || platform == "xpu")
        return fit(backendOf(column) == platform);
    for (const std::string_view system : {"mac", "macos", "win", "windows", "linux"}) {
        if (platform == system) {
            const auto own = systemOf(column, job);
            return own.empty() ? PlatformFit::Unknown : fit(platform.starts_with(own));
        }
    }
    const auto variants = variantsOfColumn(column);
    if (platform == "asan" || platform == "slow")
        return fit(std::ranges::count(variants, platform) > 0);
    if (platform != "dynamo" && platform != "dynamo_wrapped" && platform != "inductor")
        return PlatformFit::Ignored;
    // Inductor runs under dynamo too.
    if (const auto mode = modeOfColumn(column); !mode.empty())
        return fit(mode == "inductor" || platform != "inductor");
    return contains(column, "inductor") ? PlatformFit::Unknown : PlatformFit::No;
}

bool coversJob(std::string_view entry, std::string_view job)
{
    return job == entry || (job.starts_with(entry) && job[entry.size()] == ' ');
}

} // namespace

std::string_view shortTestName(std::string_view name)
{
    const auto stem = withoutLastDtype(name);
    if (stem.size() == name.size())
        return "";
    const auto device = afterLast(stem, '_');
    const bool isDropped = device == "cpu" || device == "cuda" || device == privateUse
                           || std::ranges::count(privateUseDevices, device) > 0;
    return isDropped ? beforeLast(stem, '_') : stem;
}

DisabledMatch findDisabled(const TestLists& lists, std::string_view className,
                           std::string_view name, std::string_view column, const JobKey& job)
{
    DisabledMatch likely;
    if (lists.disabled.empty())
        return likely;
    for (const auto key : {name, shortTestName(name)}) {
        for (auto [at, end] = lists.disabled.equal_range(key); at != end; ++at) {
            if (!className.starts_with(at->second.className))
                continue;
            auto best = PlatformFit::Ignored;
            for (const std::string& platform : at->second.platforms)
                best = std::max(best, platformFit(platform, column, job));
            if (best == PlatformFit::Yes || best == PlatformFit::Ignored)
                return {&at->second, true};
            if (best == PlatformFit::Unknown)
                likely = {&at->second, false};
        }
    }
    return likely;
}

std::optional<std::string> findUnstable(const TestLists& lists, std::string_view jobName)
{
    const auto parts = parseTestJobName(jobName);
    const auto job = parts ? parts->build + " / " + parts->key + " (" + parts->config + ")"
                           : std::string(jobName);
    for (const auto& [entry, url] : lists.unstable) {
        const auto afterWorkflow = entry.find(" / ");
        if (coversJob(entry, job)
            || (afterWorkflow != std::string::npos
                && coversJob(std::string_view(entry).substr(afterWorkflow + 3), job)))
            return url;
    }
    return parts && parts->hasFlag("unstable") ? std::optional<std::string>("") : std::nullopt;
}

std::vector<std::string> remarksOfLists(const TestLists& lists, std::string_view className,
                                        std::string_view name, std::string_view column,
                                        const JobKey& job)
{
    std::vector<std::string> known;
    const auto linked = [](std::string text, const std::string& url) {
        return url.empty() ? text : text.append(": ").append(url);
    };
    if (const auto match = findDisabled(lists, className, name, column, job))
        known.push_back(
            linked(match.certain ? "disabled" : "disabled on some systems", match.entry->url));
    if (const auto seconds = lists.findSlow(className, name))
        known.push_back("listed as slow: " + std::to_string(*seconds) + " s");
    if (const auto issue = findUnstable(lists, job.name))
        known.push_back(linked("its job is unstable", *issue));
    return known;
}

} // namespace crosshatch
