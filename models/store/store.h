#pragma once

#include "models/domain/run.h"
#include "models/domain/test_catalog.h"
#include "models/store/sqlite.h"

#include <filesystem>
#include <optional>

namespace crosshatch {

/// Reads a store, which is created if there is none. StoreWriter changes one.
class Store {
public:
    explicit Store(const std::filesystem::path& file);

    /// While it lives, all reads see the same state, whatever other programs import.
    [[nodiscard]] Transaction snapshot() const { return {m_database, Transaction::Mode::Read}; }

    /// For the tables that have a file of their own.
    const Database& database() const { return m_database; }

    /// Oldest first.
    std::vector<RunInfo> runs() const;
    bool holds(RunId run) const;
    std::optional<RunInfo> findRun(std::string_view name) const;
    /// As it is now, though the run may have moved since it was read.
    std::string projectOf(const RunInfo& run) const;
    /// All runs of that project, oldest first.
    std::vector<RunInfo> runsBeside(const RunInfo& run) const;
    /// Throws an Error that lists the runs there are.
    RunInfo runNamed(const std::string& name) const;
    TestCatalog loadCatalog() const;
    Run loadRun(const RunInfo& info) const;
    RunTexts loadTexts(RunId run) const;
    RunFacts loadFacts(RunId run) const;
    RunRecords loadRecords(const RunInfo& info) const;
    /// All tracebacks of a report, by DetailId.
    StringTable loadDetails(RunId run, const ReportInfo& report) const;
    /// In the order they were made, less those that a better report repeats.
    std::vector<AttemptDetail> loadAttempts(const Run& run, std::string_view column,
                                            TestId test) const;

private:
    friend class StoreWriter;

    Database m_database;
};

} // namespace crosshatch
