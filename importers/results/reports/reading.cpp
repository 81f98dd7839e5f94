#include "importers/results/reports/reading.h"

#include <algorithm>

namespace crosshatch {

bool Reading::holdsResults() const
{
    return !jobs.empty() || std::ranges::any_of(reports, [](const Report& report) {
        return !report.records.empty() || !report.info.damaged;
    });
}

void Reading::damage(const std::string& where, const std::string& what)
{
    if (++faults <= mostFaultsListed)
        warnings.push_back("damaged at " + where + ": " + what);
}

} // namespace crosshatch
