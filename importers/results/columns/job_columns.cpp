#include "importers/results/columns/job_columns.h"

#include "models/domain/backend.h"
#include "models/domain/text.h"

#include <algorithm>
#include <functional>
#include <set>

namespace crosshatch {
namespace {

bool hasWordStarting(const std::vector<std::string>& words, std::string_view starts)
{
    return std::ranges::any_of(split(starts, " "), [&](std::string_view start) {
        return std::ranges::any_of(words, [&](auto& word) { return word.starts_with(start); });
    });
}

std::string backendOfRunner(const std::vector<std::string>& words)
{
    if (auto backend = knownBackendAmong(words); !backend.empty())
        return backend;
    if (hasWordStarting(words, "gfx mi2 mi3"))
        return "rocm";
    return hasWordStarting(words, "nvidia a10 h100 h200 b200 g4dn g5 g6") ? "cuda" : "";
}

bool looksLikeCpuJob(const JobName& job)
{
    const auto runner = wordsIn(job.runner);
    if (hasWordStarting(runner, "gpu"))
        return false;
    const auto isMachineSize = [](const std::string& word) {
        return word.ends_with("large") || word.ends_with("xl") || word == "metal";
    };
    return std::ranges::any_of(runner, isMachineSize)
           || hasWordStarting(runner, "macos ubuntu x86 arm64")
           || (runner.empty() && hasWordStarting(wordsIn(job.build), "py3"));
}

std::string backendOfJob(const JobName& job)
{
    if (job.config == "force_on_cpu")
        return "cpu";
    if (auto backend = knownBackendAmong(wordsIn(job.config)); !backend.empty())
        return backend;
    // The workflow's name comes first, and is the least exact.
    for (std::string_view rest = job.build; !rest.empty(); rest = beforeLast(rest, '/')) {
        if (auto backend = knownBackendAmong(wordsIn(afterLast(rest, '/'))); !backend.empty())
            return backend;
    }
    return backendOfRunner(wordsIn(job.runner));
}

} // namespace

JobColumn columnOfJob(const JobName& job)
{
    JobColumn column{backendOfJob(job)};
    if (column.backend.empty() && looksLikeCpuJob(job))
        column = {"cpu", true};

    const auto build = wordsIn(afterLast(job.build, '/'));
    for (const char* variant : {"asan", "tsan", "debug"}) {
        if (std::ranges::count(build, variant) > 0)
            column.variants.emplace_back(variant);
    }
    if (std::ranges::count(build, "gradcheck") > 0)
        column.variants.emplace_back("slow-gradcheck");
    const auto config = lowered(job.config);
    if (!config.empty() && config != "default" && config != column.backend
        && config != "test_" + column.backend)
        column.variants.push_back(job.config);
    if (job.hasFlag("rerun_disabled_tests"))
        column.variants.emplace_back("rerun_disabled_tests");
    return column;
}

std::string columnName(std::string_view backend, const std::vector<std::string>& variants)
{
    std::string name(backend);
    for (const std::string& variant : variants) {
        if (std::ranges::count(split(name, "/+"), variant) == 0)
            name.append(contains(name, "/") ? "+" : "/").append(variant);
    }
    return name;
}

std::vector<std::string> wordsIn(std::string_view name)
{
    auto text = lowered(name);
    std::ranges::replace_if(text, std::not_fn(isAlphanumeric), ' ');
    const auto words = split(text, " ");
    return {words.begin(), words.end()};
}

std::string knownBackendAmong(const std::vector<std::string>& words)
{
    std::set<std::string> backends;
    for (std::string word : words) {
        // A CUDA build on a machine with no GPU.
        if (word == "nogpu")
            return "cpu";
        word.erase(word.find_last_not_of("0123456789") + 1);
        if (isKnownBackend(word))
            backends.insert(word);
    }
    // These run another backend's tests, whose name may stand beside theirs.
    for (const char* borrower : {"rocm", "tpu"}) {
        if (backends.contains(borrower))
            backends.erase(std::string(deviceOf(borrower)));
    }
    return backends.size() == 1 ? *backends.begin() : "";
}

} // namespace crosshatch
