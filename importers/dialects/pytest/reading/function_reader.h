#pragma once

#include "importers/dialects/pytest/reading/gates/call_gates.h"
#include "importers/dialects/pytest/reading/mechanism.h"

namespace crosshatch {

/// Reads the tests of one class, and shows each to the mechanisms.
class FunctionReader {
public:
    /// `lineage` is the class and its bases; empty for plain functions.
    FunctionReader(std::vector<python::Expr> lineage, OpDatabases& databases, Outlines& outlines);

    /// Adds the tests of a class body or a module, but for those whose names are taken.
    void addTestsOf(const python::ScopePtr& scope, bool inherited);
    std::vector<TestFunction> take();

private:
    SkipCallFinder m_calls;
    OpDatabases& m_databases;
    Outlines& m_outlines;
    Amendments m_amendments;
    std::vector<TestFunction> m_functions;
};

} // namespace crosshatch
