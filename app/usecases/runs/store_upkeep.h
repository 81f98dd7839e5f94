#pragma once

#include "models/projects/prune_rules.h"
#include "models/store/rescue.h"

namespace crosshatch {

// None of these creates a store, and only pruning changes or upgrades one.

struct StoreHealth {
    std::int64_t version = 0;
    std::size_t runs = 0;
    std::size_t notes = 0;
    /// Empty if the store is sound. The counts may be too low if it is not.
    std::vector<Diagnostic> damage;
};

/// Reads every page, and unpacks every name, result and traceback.
StoreHealth checkStore(const std::filesystem::path& storeFile, const std::stop_token& stop = {});

/// Returns the backup, which is beside the store and named after today if `target` is empty, and
/// inside `target` if that is a folder.
std::filesystem::path backUpStore(const std::filesystem::path& storeFile,
                                  const std::filesystem::path& target);

Rescued rescueStore(const std::filesystem::path& storeFile, const std::filesystem::path& target,
                    const std::stop_token& stop = {});

struct Pruned {
    std::vector<std::string> removed;
    std::size_t kept = 0;
    std::uintmax_t bytesBefore = 0;
    std::uintmax_t bytesAfter = 0;
    std::vector<Diagnostic> warnings;
};

/// Keeps all notes.
Pruned pruneStore(const std::filesystem::path& storeFile, const PruneRules& rules,
                  const std::stop_token& stop = {});

} // namespace crosshatch
