#pragma once

#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/dialects/pytest/reading/outline.h"

namespace crosshatch {

/// Reads test classes, and shows them, their tests and their modules to the mechanisms.
class ClassReader {
public:
    /// `definition` is a `class` statement with its decorators; `module` is where it was collected,
    /// under `name`.
    TestClass readClass(const python::Module& module, std::string_view name,
                        const python::Expr& definition);
    /// A class that is made of nothing but a copy.
    TestClass readCopy(const python::Module& module, std::string_view name, const TestCopy& copy);
    TestClass readPlainFunctions(const python::Module& module);

private:
    TestClass withoutSites(const python::Expr& definition, std::vector<TestFunction> functions);
    std::vector<TestFunction> functionsOf(const python::Expr& definition);
    std::vector<TestFunction> functionsOf(const TestCopy& copy);
    void addClassSites(TestClass& testClass, const python::Module& module, std::string_view name,
                       const python::Expr& definition);
    void addModuleSites(TestClass& testClass, const python::Module& module);

    Outlines m_outlines;
    MechanismCaches m_caches;
    std::map<const python::Module*, SkipSites> m_moduleSites;
};

} // namespace crosshatch
