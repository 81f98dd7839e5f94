#include "importers/skips/python/project.h"

#include "models/domain/text.h"

#include <algorithm>
#include <array>

namespace crosshatch::python {
namespace {

constexpr int deepestLookUp = 48;
constexpr std::int64_t stepsPerBudget = 5'000'000;

/// Large libraries whose own code never says why a test is skipped.
bool isNeverRead(std::string_view dottedName)
{
    const auto package = dottedName.substr(0, dottedName.find('.'));
    if (package == "torch")
        return !contains(dottedName, "test") || dottedName == "torch.testing";
    constexpr std::array<std::string_view, 9> libraries{"unittest",  "pytest", "functools",
                                                        "itertools", "os",     "sys",
                                                        "numpy",     "scipy",  "hypothesis"};
    return std::ranges::count(libraries, package) > 0;
}

} // namespace

std::string Module::dottedName() const
{
    auto stem = beforeLast(file->path, '.');
    if (afterLast(stem, '/') == "__init__")
        stem = beforeLast(stem, '/');
    return replaced(stem, '/', '.');
}

Project::Project(std::vector<std::shared_ptr<const SourceTree>> trees,
                 bool (*isTakenAsKnown)(std::string_view))
    : m_trees(std::move(trees)), m_isTakenAsKnown(isTakenAsKnown), m_stepsLeft(stepsPerBudget)
{
}

const Module* Project::load(std::size_t tree, const std::string& path)
{
    if (const auto known = m_modules.find({tree, path}); known != m_modules.end())
        return known->second.get();
    throwIfStopped(m_stop);
    std::unique_ptr<Module>& module = m_modules[{tree, path}];
    try {
        if (auto text = m_trees[tree]->read(path)) {
            auto file = std::make_shared<SourceFile>(SourceFile{path, std::move(*text), tree == 0});
            module = std::make_unique<Module>(Module{this, tree, file, parse(file->text)});
            if (module->syntax.partial)
                m_warnings.push_back(
                    {path, "read in part: some of it is not Python as we know it"});
        }
    } catch (const Error& error) {
        m_warnings.push_back({"", error.what()});
    }
    return module.get();
}

const Module* Project::import(const std::string& dottedName, const Module& importer)
{
    if (dottedName.empty() || isNeverRead(dottedName))
        return nullptr;
    if (const auto known = m_imports.find({&importer, dottedName}); known != m_imports.end())
        return known->second;

    const auto stem = replaced(dottedName, '.', '/');
    const Module* found = nullptr;
    for (auto folder = beforeLast(importer.file->path, '/'); !found && !folder.empty();
         folder = beforeLast(folder, '/'))
        found = loadPackageOrFile(importer.tree, std::string(folder) + "/" + stem);
    for (std::size_t tree = 0; tree < m_trees.size(); ++tree) {
        for (const char* root : {"", "test/", "tests/", "src/"})
            found = found ? found : loadPackageOrFile(tree, root + stem);
    }
    return m_imports[{&importer, dottedName}] = found;
}

const Bindings& Project::bindingsOf(const Node& block)
{
    auto found = m_bindings.find(&block);
    if (found == m_bindings.end())
        found = m_bindings.emplace(&block, collectBindings(block)).first;
    return found->second;
}

void Project::renewBudget(std::stop_token stop)
{
    m_stop = std::move(stop);
    m_stepsLeft = stepsPerBudget;
}

const Module* Project::loadPackageOrFile(std::size_t tree, const std::string& stem)
{
    const Module* package = load(tree, stem + "/__init__.py");
    return package ? package : load(tree, stem + ".py");
}

Descent::Descent(const Module& module) : m_project(*module.project)
{
    m_refused = ++m_project.m_depth > deepestLookUp || --m_project.m_stepsLeft < 0;
    if (m_project.m_stepsLeft == -1) {
        --m_project.m_stepsLeft;
        m_project.m_warnings.push_back(
            {module.file->path, "read in part: its definitions are too entangled to follow"});
    }
}

} // namespace crosshatch::python
