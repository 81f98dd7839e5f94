#include "importers/results/jobs/ci_jobs.h"

#include "models/domain/text.h"
#include "models/suite/backend.h"
#include "models/suite/first_answer.h"

#include <algorithm>
#include <functional>
#include <set>

namespace crosshatch {

std::optional<JobName> parseJobName(std::string_view name)
{
    return firstAnswerOf<&Dialect::jobs, &CiJobs::parseName>(name);
}

bool isShardJob(std::string_view name)
{
    return firstAnswerOf<&Dialect::jobs, &CiJobs::isShard>(name);
}

JobColumn columnOfJob(const JobName& job)
{
    const auto& all = partsOfDialects<&Dialect::jobs>();
    return all.empty() ? JobColumn() : all.front()->columnOf(job);
}

std::string_view variantOfRepeats()
{
    const auto& all = partsOfDialects<&Dialect::variants>();
    return all.empty() ? "" : all.front()->ofRepeats;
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
    // Some run another backend's tests, whose name may stand beside theirs.
    for (const std::string& backend : std::set(backends)) {
        if (deviceOf(backend) != backend)
            backends.erase(std::string(deviceOf(backend)));
    }
    return backends.size() == 1 ? *backends.begin() : "";
}

} // namespace crosshatch
