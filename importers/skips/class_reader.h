#pragma once

#include "importers/skips/function_reader.h"
#include "importers/skips/mechanisms/class_treatment.h"

namespace crosshatch {

/// Reads test classes with their sites and parametrizers.
class ClassReader {
public:
    /// `definition` is a `class` statement with its decorators; `module` is where it was collected,
    /// under `name`.
    TestClass readClass(const python::Module& module, std::string_view name,
                        const python::Expr& definition);
    /// A class that is made of nothing but a copy.
    TestClass readCopy(const python::Module& module, std::string_view name, const TestCopy& copy);
    TestClass readPlainFunctions(const python::Module& module);
    OpDatabases& databases() { return m_databases; }

private:
    TestClass readDefinition(const python::Expr& definition, bool withFunctions);
    void addCopy(TestClass& testClass, const TestCopy& copy);
    void addModuleSites(TestClass& testClass, const python::Module& module);

    Outlines m_outlines;
    OpDatabases m_databases{m_outlines};
    std::map<const python::Module*, SkipSites> m_moduleSites;
};

} // namespace crosshatch
