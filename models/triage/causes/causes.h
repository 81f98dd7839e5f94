#pragma once

#include "models/domain/origin.h"
#include "models/domain/outcome.h"
#include "models/triage/causes/applicable_sites.h"

namespace crosshatch {

enum class Confidence : std::uint8_t { Possible, Likely, Certain };

std::string_view nameOf(Confidence confidence);

struct Cause {
    SkipSite site;
    Confidence confidence = Confidence::Possible;
    Origin origin;
    /// The recorder saw it.
    bool isRecorded = false;
    /// For such a cause, "path:line" of the code that acted for it, if that is elsewhere.
    std::string actedAt;
};

/// "certain", or "certain, recorded".
std::string describeConfidence(const Cause& cause);

/// Why a cell is skipped, expected to fail or absent, or why its pass may be none.
struct Explanation {
    /// The responsible one first. Removing it may expose the next.
    std::vector<Cause> causes;
    /// If there are none: what was searched, and what is missing.
    std::string unresolved;
};

/// Ranks the applicable sites against what the runner reported. Origins are left for the caller.
Explanation explainOutcome(const GeneratedTest& test, Outcome outcome, std::string_view message);
/// The same for the entries of lists that name a test whose `def` was not found.
std::vector<Cause> causesAmong(std::vector<ApplicableSite> listed, Outcome outcome,
                               std::string_view message);

} // namespace crosshatch
