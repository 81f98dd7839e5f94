#pragma once

#include "models/domain/outcome.h"

#include <string>
#include <vector>

namespace pugi {
class xml_node;
}

namespace crosshatch {

struct TryResult {
    Outcome outcome = Outcome::Pass;
    std::string_view message;
    std::string traceback;
};

/// What one `<testcase>` says. The views point into its document.
struct CaseResult {
    TryResult last;
    /// Failed tries that the runner recorded inside the element.
    std::vector<TryResult> retried;
    /// A child has a type that only pytest writes.
    bool fromPytest = false;
};

CaseResult readCaseResult(const pugi::xml_node& testcase);

} // namespace crosshatch
