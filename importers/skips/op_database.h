#pragma once

#include "importers/skips/python/names.h"
#include "models/domain/test_source.h"

namespace crosshatch {

/// Reads the OpInfos that `@ops` is given, with their `decorators=` and `skips=`.
class OpDatabases {
public:
    /// May hold more operators than the argument does: filters are not applied.
    std::shared_ptr<const OperatorTable> read(const python::Expr& operators);

private:
    /// Most tests of a suite run over the same database, which is large.
    std::map<std::pair<const python::Node*, std::size_t>, std::shared_ptr<const OperatorTable>>
        m_tables;
};

} // namespace crosshatch
