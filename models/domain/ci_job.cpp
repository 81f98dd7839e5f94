#include "models/domain/ci_job.h"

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
    return build + " / " + config + (mode.empty() ? "" : " " + mode);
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
