#pragma once

#include "models/domain/file_rename.h"
#include "models/domain/test_catalog.h"

#include <span>

namespace crosshatch {

struct Move {
    TestId from{};
    TestId to{};

    bool operator==(const Move&) const = default;
};

/// Pairs tests that only the base has with their new selves among those that only the head has. A
/// test keeps its name when it moves; where two pairings fit equally well, neither is made.
/// `stayed` are those that both have: a name that one of them shares is no evidence by itself.
std::vector<Move> pairMovedTests(const TestCatalog& catalog, std::span<const TestId> gone,
                                 std::span<const TestId> arrived, std::span<const TestId> stayed,
                                 std::span<const FileRename> renames = {});

} // namespace crosshatch
