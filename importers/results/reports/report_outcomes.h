#pragma once

// What the readers of all formats use to judge how a test ended.

#include "models/domain/report.h"

namespace crosshatch {

/// `tag` is JUnit's "failure", "error" or "skipped".
Outcome outcomeOfEvent(std::string_view tag, std::string_view type, std::string_view message);

/// GoogleTest, CTest and Mocha can give the outcome in these attributes, with no event.
Outcome outcomeOfStatus(std::string_view status, std::string_view result);

/// For a job that repeats each test on purpose: one that both failed and passed is flaky.
void markFailuresBesidePasses(Report& report);

/// Whether a skip says that its job ran only the disabled tests.
bool mentionsRerunOfDisabled(const Report& report);

} // namespace crosshatch
