#include "importers/results/columns/job_columns.h"

#include "models/domain/backend.h"
#include "models/domain/text.h"

#include <algorithm>
#include <array>
#include <functional>
#include <set>

namespace crosshatch {
namespace {

/// Whether a word is one of the shapes, in which "#" stands for a digit and a last "*" for any
/// rest.
bool hasWordLike(const std::vector<std::string>& words, std::string_view shapes)
{
    const auto fits = [](char shape, char c) { return shape == '#' ? isDigit(c) : shape == c; };
    return std::ranges::any_of(split(shapes, " "), [&](std::string_view shape) {
        const bool isOpen = shape.ends_with('*');
        shape.remove_suffix(isOpen ? 1 : 0);
        return std::ranges::any_of(words, [&](std::string_view word) {
            return std::ranges::equal(shape, isOpen ? word.substr(0, shape.size()) : word, fits);
        });
    });
}

/// Whole words, since "t4g" is a CPU and "g4ad" holds AMD's cards.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> acceleratorsInLabels{{
    {"rocm", "gfx#* mi###* rx####* navi## radeon g4ad"},
    {"cuda", "nvidia* dgx* rtx* t4 l4 l40 l40s a10 a10g a30 a40 a100 v100 h20 h100 h200 gh200 b100 "
             "b200 b300 gb200 gb300"},
    // AWS's families of machines with NVIDIA's cards.
    {"cuda", "g3 g3s g4dn g5 g5g g6 g6e g6f gr6 g7e p3 p3dn p4d p4de p5 p5e p5en p6 p6e"},
    {"xpu", "pvc bmg"},
    {"tpu", "tpuv#*"},
    {"hpu", "gaudi gaudi#"},
    {"npu", "ascend* 910b*"},
}};

/// A "b" in front stands for bare metal.
constexpr std::string_view processorsInLabels = "x86* bx86* arm64* barm64* s390x";

std::string backendOfRunner(const std::vector<std::string>& words)
{
    if (auto backend = knownBackendAmong(words); !backend.empty())
        return backend;
    for (const auto& [backend, shapes] : acceleratorsInLabels) {
        if (hasWordLike(words, shapes))
            return std::string(backend);
    }
    return {};
}

bool looksLikeCpuJob(const JobName& job)
{
    const auto runner = wordsIn(job.runner);
    if (hasWordLike(runner, "gpu*"))
        return false;
    // In "l-x86iamx-22-225-h100", what follows the cores and the memory is a card, known or not.
    const auto isNumber = [](const std::string& word) {
        return std::ranges::all_of(word, isDigit);
    };
    for (std::size_t at = 0; at + 3 < runner.size(); ++at) {
        if (hasWordLike({runner[at]}, processorsInLabels) && isNumber(runner[at + 1])
            && isNumber(runner[at + 2]))
            return false;
    }
    const auto isMachineSize = [](const std::string& word) {
        return word.ends_with("large") || word.ends_with("xl") || word == "metal";
    };
    return std::ranges::any_of(runner, isMachineSize) || hasWordLike(runner, processorsInLabels)
           || hasWordLike(runner, "macos* ubuntu* #x ##x")
           || (runner.empty() && hasWordLike(wordsIn(job.build), "py3*"));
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
