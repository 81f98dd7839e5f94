#pragma once

#include "models/lint/lint_finding.h"

namespace crosshatch {

/// What lists and tables show by themselves: repeated entries and keys, entries that another
/// covers, and what their mechanisms find. `files` are the repository's, sorted.
void addListFaults(const std::vector<SkipList>& lists, const std::vector<std::string>& files,
                   LintFindings& findings);

} // namespace crosshatch
