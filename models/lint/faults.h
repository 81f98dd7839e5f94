#pragma once

#include "models/lint/defined_names.h"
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

/// The entries that name a file, class, test or case which the sources have nowhere.
void addDeadNames(SuiteSources& sources, const Ledger& ledger, const DefinedNames& names,
                  LintFindings& findings, const std::stop_token& stop);

/// The entries for operators that their tests do not run over. The runs say which classes to read.
void addUnknownOperators(SuiteSources& sources, const Ledger& ledger,
                         std::span<const MatrixPtr> runs, LintFindings& findings,
                         const std::stop_token& stop);

/// For a site that another covers: whether it also tells a reader nothing that the other does not.
bool losesNothing(const DeclaredSite& site, const DeclaredSite& cover);

} // namespace crosshatch
