#pragma once

#include "models/lint/lint_finding.h"
#include "models/suite/declared_site.h"

namespace crosshatch {

/// What the decorators and operator entries of a ledger show by themselves: copies, sites that
/// another always covers, and sites that can never act.
void addSiteFaults(const Ledger& ledger, LintFindings& findings);

} // namespace crosshatch
