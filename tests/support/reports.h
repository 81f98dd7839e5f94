#pragma once

#include "models/domain/outcome.h"

#include <string>
#include <vector>

namespace crosshatch {

struct ReportedCase {
    /// "file.py::Class::name".
    std::string nodeId;
    Outcome outcome = Outcome::Pass;
    std::string message;
};

using ReportedCases = std::vector<ReportedCase>;

/// A report as pytest writes it. A red case's traceback is "Traceback of " and its name.
/// `minute` says when it started; with zero it has no time.
std::string pytestReport(const ReportedCases& cases, int minute = 0);

} // namespace crosshatch
