#pragma once

#include "importers/dialects/pytest/reading/mechanism.h"
#include "models/suite/test_index.h"

namespace crosshatch {

/// Finds the file and the class behind reported names, and reads each class once.
class ClassFinder {
public:
    explicit ClassFinder(python::Project& project) : m_project(project) {}

    /// Nothing if no file fits, several if it is not clear which.
    const std::vector<const python::Module*>& modulesFor(const std::string& reportedFile);
    ClassLookup lookUp(const NameForm& nameForm);

private:
    std::vector<const python::Module*> modulesIn(std::size_t tree, const std::string& path);
    std::shared_ptr<const TestClass> classIn(const python::Module& module,
                                             const NameForm& nameForm);
    /// A class that another module generates, and this one imports under its generated name.
    std::shared_ptr<const TestClass> importedClass(const python::Module& module,
                                                   const NameForm& nameForm);

    python::Project& m_project;
    MechanismCaches m_caches;
    std::map<std::string, std::vector<const python::Module*>> m_modules;
    std::map<std::pair<const python::Module*, std::string>, std::shared_ptr<const TestClass>>
        m_read;
};

} // namespace crosshatch
