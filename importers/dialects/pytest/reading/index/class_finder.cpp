#include "importers/dialects/pytest/reading/index/class_finder.h"

#include "importers/dialects/pytest/reading/index/class_reader.h"
#include "models/domain/text.h"

#include <filesystem>

namespace crosshatch {
namespace {

using python::Module;

/// "TestZoom" for "TestZoom_0_edge" and "TestZoom_param_0_{factor=0.5}", which class decorators
/// generate. Empty for any other name.
std::string_view templateOfNumberedClass(std::string_view name)
{
    for (auto at = name.find('_', 1); at != name.npos; at = name.find('_', at + 1)) {
        const auto number = name.substr(at + (name.substr(at).starts_with("_param_") ? 7 : 1));
        if (!number.empty() && isDigit(number[0]))
            return name.substr(0, at);
    }
    return {};
}

} // namespace

const std::vector<const Module*>& ClassFinder::modulesFor(const std::string& reportedFile)
{
    if (const auto known = m_modules.find(reportedFile); known != m_modules.end())
        return known->second;
    const auto path = std::filesystem::path(replaced(reportedFile, '\\', '/')).lexically_normal();
    std::vector<const Module*> found;
    for (std::size_t tree = 0; found.empty() && tree < m_project.trees().size(); ++tree)
        found = modulesIn(tree, path.string());
    return m_modules[reportedFile] = std::move(found);
}

std::vector<const Module*> ClassFinder::modulesIn(std::size_t tree, const std::string& path)
{
    if (!path.ends_with(".py"))
        return {};
    // The runner may have been started in a folder, or have written where CI kept its checkout.
    for (std::string_view tail = path;; tail = tail.substr(tail.find('/') + 1)) {
        const bool isInside = !tail.starts_with('/') && !tail.starts_with("../");
        for (const std::string& root : runnerFolders()) {
            if (const auto* module =
                    isInside ? m_project.load(tree, root + std::string(tail)) : nullptr)
                return {module};
        }
        if (!contains(tail, "/") || (isInside && !path.starts_with('/')))
            break;
    }
    std::vector<const Module*> found;
    for (const auto& candidate : m_project.filesOf(tree)) {
        if (const auto* module =
                candidate.ends_with("/" + path) ? m_project.load(tree, candidate) : nullptr)
            found.push_back(module);
    }
    return found;
}

ClassLookup ClassFinder::lookUp(const NameForm& nameForm)
{
    if (nameForm.file.empty())
        return {nullptr, "the report does not say which file holds this test"};
    const auto& modules = modulesFor(nameForm.file);
    if (modules.empty())
        return {nullptr, nameForm.file
                             + " is not among the Python files that were searched; name the "
                               "checkout that holds it with --source"};
    std::vector<std::shared_ptr<const TestClass>> found;
    for (const Module* module : modules) {
        if (auto testClass = classIn(*module, nameForm))
            found.push_back(std::move(testClass));
    }
    if (found.size() == 1)
        return {found.front()};
    if (found.size() > 1)
        return {nullptr, "several files could be the reported " + nameForm.file};
    return {nullptr,
            modules.front()->file->path + " defines no class behind " + nameForm.className};
}

std::shared_ptr<const TestClass> ClassFinder::classIn(const Module& module,
                                                      const NameForm& nameForm)
{
    const std::string_view name = nameForm.className;
    if (name.empty())
        return std::make_shared<TestClass>(readPlainFunctions(module, m_caches));
    std::vector candidates{name, name.substr(0, name.size() - nameForm.device.size())};
    if (const auto stem = templateOfNumberedClass(name);
        !stem.empty() && finalValue(stem, scopeOf(module)).expr.is("decorated_definition"))
        candidates.push_back(stem);
    for (const auto candidate : candidates) {
        auto& known = m_read[{&module, std::string(candidate)}];
        auto value = known ? python::Value{} : finalValue(candidate, scopeOf(module));
        // `TestFoo = decorator(TestFoo)`.
        for (int step = 0; step < 8 && value.expr.is("call"); ++step) {
            const python::Expr inner = readCall(value.expr).arguments.get(0, "");
            value = inner && inner.node->text == candidate ? resolve(inner) : python::Value{};
        }
        if (value.definition().is("class_definition"))
            known = std::make_shared<TestClass>(readClass(module, candidate, value.expr, m_caches));
        else if (const auto copy =
                     known ? std::nullopt : askMechanisms<&Mechanism::copyNamed>(candidate, module))
            known = std::make_shared<TestClass>(readCopy(module, candidate, *copy, m_caches));
        if (known)
            return known;
    }
    return importedClass(module, nameForm);
}

std::shared_ptr<const TestClass> ClassFinder::importedClass(const Module& module,
                                                            const NameForm& nameForm)
{
    const auto& names = m_project.bindingsOf(module.syntax.root).names;
    const auto bound = names.find(nameForm.className);
    const python::Descent descent(module, module.syntax.root);
    if (descent.refused() || bound == names.end() || bound->second.empty()
        || bound->second.back().member != nameForm.className)
        return nullptr;
    const Module* origin = m_project.import(bound->second.back().module, module);
    return origin ? classIn(*origin, nameForm) : nullptr;
}

} // namespace crosshatch
