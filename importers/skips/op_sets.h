#pragma once

#include "importers/skips/python/calls.h"
#include "models/domain/test_source.h"

namespace crosshatch {

struct OpSetReading {
    OperatorTable entries;
    /// The literals that the entries come from.
    std::vector<python::Expr> literals;
};

/// Whether a decorator is `skipOps(...)`: PyTorch's own, or a project's copy of it.
bool isSkipOps(const python::Call& decorator);

/// Reads the `xfail()` and `skip()` entries that such a decorator is given.
OpSetReading readOpSet(const python::Call& decorator);

/// The narrowing that entries and DecorateInfos share. Either argument may be omitted.
Condition onDeviceAndDtypes(const python::Expr& deviceType, const python::Expr& dtypes);

} // namespace crosshatch
