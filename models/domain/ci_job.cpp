#include "models/domain/ci_job.h"

#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {

bool JobName::hasFlag(std::string_view flag) const
{
    return std::ranges::count(flags, flag) > 0;
}

std::string JobName::series() const
{
    if (build.empty())
        return {};
    return build + " / " + config + (hasFlag("mem_leak_check") ? " mem_leak_check" : "");
}

std::optional<JobName> parseJobName(std::string_view name)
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
    return job;
}

std::string jobNameOfEnvironment(const std::string& build, const std::string& config)
{
    return build.empty() ? "" : build + " / test (" + (config.empty() ? "default" : config) + ")";
}

bool mayBeSameSeries(const JobKey& one, const JobKey& other)
{
    // Some sources put the workflow's name in front, and some do not.
    if (!one.series.empty() && !other.series.empty()) {
        return one.series == other.series || one.series.ends_with(" / " + other.series)
               || other.series.ends_with(" / " + one.series);
    }
    return one.runner.empty() || other.runner.empty() || one.runner == other.runner;
}

} // namespace crosshatch
