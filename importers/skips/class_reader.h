#pragma once

#include "importers/skips/op_database.h"

namespace crosshatch {

/// Reads test classes with their sites and parametrizers.
class ClassReader {
public:
    /// `definition` is a `class` statement with its decorators; `module` is where it was collected.
    TestClass readClass(const python::Module& module, const python::Expr& definition);
    TestClass readPlainFunctions(const python::Module& module);

private:
    void addFunctions(TestClass& testClass, const python::ScopePtr& scope, bool inherited);
    TestFunction readFunction(std::string_view name, const python::Expr& definition);
    void addDecorator(TestFunction& function, const python::Expr& decorator);
    void addOpSet(TestFunction& function, const python::Expr& call);
    std::shared_ptr<const ModuleOutline> outline(const python::Module& module);

    OpDatabases m_databases;
    std::map<const python::Module*, std::shared_ptr<const ModuleOutline>> m_outlines;
};

} // namespace crosshatch
