#pragma once

#include "importers/results/reports/report_records.h"

#include <string>
#include <vector>

namespace pugi {
class xml_node;
}

namespace crosshatch {

/// What one `<testcase>` says. The views point into its document.
struct CaseResult {
    TryResult last;
    /// Failed tries that the runner recorded inside the element.
    std::vector<TryResult> retried;
    /// `last` is a failed try too, and a later testcase holds the next.
    bool isRetried = false;
    /// A child has a type that only pytest writes.
    bool fromPytest = false;
};

/// `hasClock` says that the report's own time is a real one.
CaseResult readCaseResult(const pugi::xml_node& testcase, bool hasClock);

struct SkipPlace {
    /// "path:line", or empty. Only the end of the path is kept, since the rest is the machine's.
    std::string place;
    /// How many bytes at the start of the text say so.
    std::size_t length = 0;
};

/// From the text of pytest's `<skipped>`.
SkipPlace placeOfSkip(std::string_view text);

bool isFirstDayOfEpoch(std::string_view timestamp);

} // namespace crosshatch
