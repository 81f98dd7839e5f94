#pragma once

#include "models/domain/generated_test.h"

#include <span>

namespace crosshatch {

/// One of the project's own, as it is written or as a helper makes it.
bool isOwnMark(const SkipSite& site);

/// Whether the site is a call on one of those lines.
bool isCallAt(const SkipSite& site, std::span<const RecordedPlace> places);
/// Whether it is a call on the one line that the report gives for the test, which may be null.
bool surelyRaised(const SkipSite& site, const GeneratedTest* test);

/// Whether the test runs over an operator whose own entries were not read.
bool lacksOperatorSource(const GeneratedTest& test);

/// The sites that cannot be ruled out for a test, in the order in which they would act.
std::vector<ApplicableSite> applicableSites(const GeneratedTest& test);

} // namespace crosshatch
