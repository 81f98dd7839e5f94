#pragma once

#include "importers/skips/values/flow.h"
#include "models/domain/test_source.h"

namespace crosshatch {

struct OpSetReading {
    OperatorTable entries;
    /// The literals that the entries come from.
    std::vector<python::Expr> literals;
    /// The older form names the test that it is for, which need not be the one that it is on.
    std::string testName;
};

/// Whether a decorator is `skipOps(...)`: PyTorch's own, or a project's copy of it.
bool isSkipOps(const python::Call& decorator);

/// Reads the `xfail()` and `skip()` entries that such a decorator is given.
OpSetReading readOpSet(const python::Call& decorator);

/// Adds an item of a collection, if it is such an entry or the call of a helper that makes one.
void addOpEntry(OperatorTable& table, const Element& item);

} // namespace crosshatch
