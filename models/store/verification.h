#pragma once

#include "models/store/store.h"

namespace crosshatch {

/// What SQLite finds wrong with the file's pages, indexes and references.
std::vector<std::string> structuralDamage(const Database& database);

/// Throws an Error unless every test's name can be read.
TestCatalog verifiedCatalog(const Store& store);

/// A report whose tracebacks cannot all be read.
struct LostTracebacks {
    std::string reportDigest;
    std::size_t lost = 0;
    /// By DetailId, with a text that says so in the place of each lost one.
    StringTable mended;
};

/// Unpacks all that a run holds. Throws an Error if any result is unreadable or missing.
std::vector<LostTracebacks> verifyRun(const Store& store, const RunInfo& run,
                                      const TestCatalog& catalog);

} // namespace crosshatch
