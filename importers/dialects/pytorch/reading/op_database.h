#pragma once

#include "importers/dialects/pytest/reading/outline.h"
#include "importers/python/calls.h"
#include "importers/python/walk.h"
#include "models/domain/test_source.h"

namespace crosshatch {

/// Whether a callee of this name makes an OpInfo, a ModuleInfo, an OptimizerInfo or their like.
bool isInfoClass(std::string_view name);
/// Whether a collection is the `skips=` or the `decorators=` of such a call.
bool isListOfInfo(const python::Spot& collection);
/// What such a call is about, as test names know it.
std::optional<Operator> operatorOf(const python::Call& info);

struct OperatorSource {
    /// Null if their source is missing.
    std::shared_ptr<const OperatorTable> table;
    std::vector<std::string> modifiers;
};

/// Reads what `@ops`, `@modules` and `@optims` are given, with its `decorators=` and `skips=`.
class OpDatabases {
public:
    explicit OpDatabases(Outlines& outlines) : m_outlines(outlines) {}

    /// May hold more operators than the argument does: filters are not applied.
    OperatorSource read(const python::Expr& operators);

private:
    void gather(const python::Expr& operators,
                std::vector<std::shared_ptr<const OperatorTable>>& tables,
                std::vector<std::string>& modifiers);
    std::shared_ptr<const OperatorTable> tableOf(const python::Expr& collection);
    void addOperator(OperatorTable& table, const python::Expr& item);

    Outlines& m_outlines;
    /// Most tests of a suite run over the same database, which is large.
    std::map<std::pair<const python::Node*, std::size_t>, std::shared_ptr<const OperatorTable>>
        m_tables;
    std::map<std::vector<std::shared_ptr<const OperatorTable>>,
             std::shared_ptr<const OperatorTable>>
        m_unions;
    /// Filtered lists share their OpInfos.
    std::map<const python::Node*, OperatorSites> m_literalInfos;
};

} // namespace crosshatch
