#pragma once

#include "models/domain/error.h"
#include "models/store/blob_codec.h"
#include "models/store/store.h"

namespace crosshatch {

/// One transaction: nothing it does is seen, or survives, unless commit() returns.
class StoreWriter {
public:
    /// `keepWaiting` is asked while another program is writing. Throws Cancelled once it says no.
    StoreWriter(Store& store, const std::function<bool()>& keepWaiting);

    /// Tests that are added to it are saved by commit().
    TestCatalog& catalog() { return m_catalog; }

    RunId createRun(const std::string& name, const std::string& source);
    void renameRun(RunId run, const std::string& name);
    void setCommit(RunId run, const std::string& commit);
    void removeRun(RunId run);

    void addDetails(RunId run, const std::string& reportDigest,
                    std::span<const DetailBlock> blocks);
    /// Replaces all results and facts of the run.
    void saveRecords(RunId run, const RunRecords& records);

    void commit();

private:
    void saveColumn(RunId run, const std::string& name, std::span<const Attempt> attempts,
                    std::span<const ReportInfo> reports);
    void saveStrings(std::string_view kind, const StringTable& table, std::uint32_t alreadySaved);

    const Database& m_database;
    Transaction m_transaction;
    TestCatalog m_catalog;
    std::uint32_t m_savedGroups;
    std::uint32_t m_savedTests;
};

} // namespace crosshatch
