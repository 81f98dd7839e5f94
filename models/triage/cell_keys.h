#pragma once

#include "models/domain/note.h"
#include "models/triage/matrix.h"

#include <optional>
#include <span>

namespace crosshatch {

CellKey keyOfTest(const TestCatalog& catalog, TestId test, const std::string& column);
CellKey keyOf(const Matrix& matrix, CellAddress at);
/// An older release kept a copied test under its full name. For such a copy, the key that it has in
/// the runs of the other kind.
std::optional<CellKey> otherKeyOf(const Matrix& matrix, CellAddress at);

struct LocatedKey {
    /// Its index among the keys that were given.
    std::size_t key = 0;
    CellAddress at;
    /// The key names the test as it was before it moved.
    bool moved = false;
};

/// The cells that the keys name, in the matrix's order. A cell's own key comes before its old one.
std::vector<LocatedKey> locateKeys(const Matrix& matrix, std::span<const CellKey> keys);

} // namespace crosshatch
