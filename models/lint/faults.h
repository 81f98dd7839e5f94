#pragma once

#include "models/lint/lint_sites.h"

// The steps of lintSites().

namespace crosshatch {

/// Those that the reader found.
void addFaults(const std::vector<SiteFault>& faults, LintFindings& findings);

/// What the decorators and operator entries of a ledger show by themselves: copies, sites that
/// another always covers, and sites that can never act.
void addSiteFaults(const Ledger& ledger, LintFindings& findings);

/// What lists and tables show by themselves: repeated entries and keys, entries that another
/// covers, and what their mechanisms find. `files` are the repository's, sorted.
void addListFaults(const std::vector<SkipList>& lists, const std::vector<std::string>& files,
                   LintFindings& findings);

/// The sites that results show to be stale, shadowed or too broad.
void addRunFaults(SuiteSources& sources, const Ledger& ledger, std::span<const MatrixPtr> runs,
                  LintFindings& findings, const std::stop_token& stop);

/// A finding if a site skips a whole class or every device, and the runs in which its `cells` were
/// not skipped show that only some tests or devices need it. Those runs are of the same store.
std::optional<LintFinding> excessOf(const DeclaredSite& site, const Matrix& matrix,
                                    std::span<const CellAddress> cells,
                                    std::span<const Run* const> otherRuns);

/// The entries that name a test or an operator which the sources do not have. The runs only say
/// which classes to read: that a run lacks a test proves nothing, since it may be partial.
void addUnmatchedEntries(SuiteSources& sources, const Ledger& ledger,
                         std::span<const MatrixPtr> runs, LintFindings& findings,
                         const std::stop_token& stop);

} // namespace crosshatch
