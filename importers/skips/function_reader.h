#pragma once

#include "importers/skips/mechanisms/op_database.h"
#include "importers/skips/mechanisms/op_sets.h"
#include "importers/skips/mechanisms/skip_calls.h"

namespace crosshatch {

/// Reads the tests of one class, with their sites and parametrizers.
class FunctionReader {
public:
    /// `lineage` is the class and its bases; empty for plain functions.
    FunctionReader(std::vector<python::Expr> lineage, OpDatabases& databases, Outlines& outlines);

    /// `definition` is a `def` statement with its decorators.
    TestFunction read(std::string_view name, const python::Expr& definition);
    /// Hands the sets that name another test than their own to that test.
    void placeStraySets(std::vector<TestFunction>& functions);

private:
    void addDecorator(TestFunction& function, const python::Expr& decorator);
    void addOpSet(TestFunction& function, OpSetReading&& reading);

    SkipCallFinder m_calls;
    OpDatabases& m_databases;
    Outlines& m_outlines;
    std::vector<OpSetReading> m_straySets;
};

} // namespace crosshatch
