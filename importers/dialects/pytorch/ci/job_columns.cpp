#include "importers/dialects/pytorch/ci/job_names.h"
#include "importers/dialects/pytorch/ci/test_modes.h"
#include "models/domain/text.h"

#include <algorithm>
#include <array>

namespace crosshatch {
namespace {

constexpr std::string_view rerunsOfDisabled = "rerun_disabled_tests";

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

/// "inductor" for "cuda-inductor". Before the backend or on its own the word is rather a folder of
/// tests, or part of a workflow's name as in "Inductor-XPU-UT-Data".
std::vector<std::string> compilerBesideBackend(const std::vector<std::string>& words)
{
    for (std::size_t at = 1; at < words.size(); ++at) {
        if (words[at] != "inductor" && words[at] != "dynamo")
            continue;
        if (knownBackendAmong({words[at - 1]}).empty())
            break;
        return {words[at]
                + (at + 1 < words.size() && words[at + 1] == "wrapped" ? "_wrapped" : "")};
    }
    return {};
}

bool isFolderOfTestMode(std::string_view name)
{
    // PyTorch runs a distributed file once for each of these.
    return (name.starts_with("dist-") && contains(name, "-init-")) || name == "dynamo_wrapped";
}

} // namespace

JobColumn columnOfTestJob(const JobName& job)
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
    if (job.hasFlag(rerunsOfDisabled))
        column.variants.emplace_back(rerunsOfDisabled);
    return column;
}

extern const ColumnVariants pytorchVariants{
    .isFolderOfVariant = isFolderOfTestMode,
    .besideBackend = compilerBesideBackend,
    .ofFlags = variantsOfSwitches,
    .ofRepeats = rerunsOfDisabled,
};

} // namespace crosshatch
