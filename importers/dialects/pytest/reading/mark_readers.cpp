#include "importers/dialects/pytest/reading/mark_readers.h"

#include "importers/dialects/pytest/reading/mark_flow.h"
#include "importers/python/lineage.h"
#include "importers/python/values/constants.h"
#include "importers/python/values/elements.h"
#include "importers/python/walk.h"
#include "importers/results/reports/configuration.h"
#include "importers/results/reports/declared_marks.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

void addMarksReadIn(const python::Module& module, OwnMarks& marks)
{
    const python::Expr root = rootOf(module);
    for (const python::Node& statement : root.node->children) {
        const python::Expr function = undecorated(root.at(statement));
        if (function.is("function_definition")
            && (fixtureDecorator(statement)
                || function.node->textOf("name").starts_with("pytest_")))
            addMarksReadBy(function, marks);
    }
}

void addDeclaredMarks(python::Project& project, OwnMarks& marks)
{
    const auto file = project.read(0, std::string(configurationName));
    if (!file)
        return;
    for (auto& [name, declared] : declaredMarksIn(*file)) {
        const auto [first, last] = marks.equal_range(name);
        if (first == last)
            marks.emplace(name, declared);
        for (auto known = first; known != last; ++known) {
            known->second.effect = declared.effect;
            known->second.names = declared.names;
        }
    }
}

} // namespace

std::vector<const python::Module*> conftestsAbove(const python::Module& module)
{
    std::vector<const python::Module*> found;
    for (std::string_view folder = module.file->path; !folder.empty();) {
        folder = beforeLast(folder, '/');
        const auto path = std::string(folder) + (folder.empty() ? "" : "/") + "conftest.py";
        const auto* conftest = module.project->load(module.tree, path);
        if (!conftest)
            continue;
        found.push_back(conftest);
        const python::Expr plugins = finalValue("pytest_plugins", scopeOf(*conftest)).expr;
        for (const Element& item :
             constantOf(plugins) ? std::vector<Element>{{plugins}} : elementsOf(plugins).items) {
            if (const auto* plugin =
                    module.project->import(constantOf(item.expr).value_or(""), *conftest))
                found.push_back(plugin);
        }
    }
    return found;
}

const python::Node* fixtureDecorator(const python::Node& statement)
{
    for (const python::Node* decorator : decoratorsOf(statement)) {
        if (python::lastName(&decorator->children[0]) == "fixture")
            return decorator;
    }
    return nullptr;
}

std::shared_ptr<const OwnMarks> ownMarksOf(const python::Module& module)
{
    if (module.marks)
        return module.marks;
    // A hook may apply marks too, which is asked about while it is read.
    module.marks = std::make_shared<OwnMarks>();
    OwnMarks marks;
    auto readers = conftestsAbove(module);
    if (std::ranges::count(readers, &module) == 0 && mayAskForMarks(module.file->text))
        readers.insert(readers.begin(), &module);
    try {
        for (const python::Module* reader : readers)
            addMarksReadIn(*reader, marks);
        addDeclaredMarks(*module.project, marks);
    } catch (...) {
        module.marks = nullptr;
        throw;
    }
    return module.marks = std::make_shared<OwnMarks>(std::move(marks));
}

} // namespace crosshatch
