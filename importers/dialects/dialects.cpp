#include "models/domain/registry.h"
#include "models/suite/dialect.h"

namespace crosshatch {

// Each comes before the one that it extends.
// clang-format off
CROSSHATCH_REGISTER(Dialect, registeredDialects,
    pytorchDialect,
    pytestDialect,
    googletestDialect);
// clang-format on

Registered<Dialect> allDialects()
{
    return registeredDialects;
}

} // namespace crosshatch
