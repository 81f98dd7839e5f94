#include "importers/results/jobs/job_kinds.h"

#include "importers/results/jobs/ci_jobs.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

bool isWordForTests(std::string_view word)
{
    return isWordOf("test tests testing pytest unittest unittests ctest gtest ut tox nox", word);
}

bool runsTests(const Json& job, std::string_view name)
{
    if (isShardJob(name))
        return true;
    const auto path = name.substr(0, name.find(" ("));
    const auto own = wordsIn(afterLast(path, '/'));
    if (std::ranges::count(wordsIn(path), "lint") > 0)
        return false;
    // A list with neither is of all workflows of a commit, with chores such as "Upload test stats".
    if (!job["steps"] && !job["status"])
        return !own.empty() && isWordForTests(own.front());
    return std::ranges::any_of(own, isWordForTests)
           || std::ranges::any_of(wordsIn(failedStepOf(job)), isWordForTests);
}

} // namespace

std::string conclusionOf(const Json& job)
{
    return lowered(trimmed(job["conclusion"].text()));
}

bool isBadEnd(std::string_view conclusion)
{
    constexpr std::string_view others =
        "success skipped neutral pending queued in_progress waiting requested action_required";
    return !conclusion.empty() && !isWordOf(others, conclusion);
}

bool isFailedTestJob(const Json& job, std::string_view name)
{
    return isBadEnd(conclusionOf(job)) && runsTests(job, name);
}

std::string_view failedStepOf(const Json& job)
{
    for (const Json& step : job["steps"].items()) {
        if (isBadEnd(conclusionOf(step)))
            return step["name"].text();
    }
    return {};
}

} // namespace crosshatch
