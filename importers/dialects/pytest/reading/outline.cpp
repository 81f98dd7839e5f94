#include "importers/dialects/pytest/reading/outline.h"

#include "importers/dialects/pytest/reading/mark_readers.h"
#include "importers/python/values/backend_checks.h"
#include "importers/python/values/subjects.h"
#include "models/domain/python_literals.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

using python::Binding;
using python::Node;

bool isDocstring(const Node& statement)
{
    return statement.type == "expression_statement" && statement.children.size() == 1
           && python::isString(statement.children[0]);
}

ImportStatement readImport(const Node& statement, const python::Module& module)
{
    const bool isFrom = statement.type != "import_statement";
    const bool isFuture = statement.type == "future_import_statement";
    ImportStatement import{
        std::string(isFuture ? "__future__" : statement.textOf(isFrom ? "module_name" : "name")),
        locate(statement, module.file)};
    for (const Node& item : statement.children) {
        if (isFrom && item.role == "name")
            import.names.push_back(locate(item, module.file));
    }
    return import;
}

void addBackendCheck(ModuleOutline& outline, std::string_view name, const python::Module& module)
{
    const python::Call call{python::finalValue(name, scopeOf(module))};
    const auto backend = backendAskedBy(call.calleeName());
    const python::Expr function = call.callee.definition();
    if (!backend.empty())
        outline.backendChecks.try_emplace(
            std::string(backend),
            BackendCheck{std::string(name), function
                                                ? !python::parameterNames(*function.node).empty()
                                                : !isBackendWord(backend)});
}

} // namespace

std::shared_ptr<const ModuleOutline> outlineOf(const python::Module& module)
{
    if (module.outline)
        return module.outline;
    ModuleOutline outline{module.file};
    const Node& root = module.syntax.root;
    outline.codeBegin = root.end();
    for (const Node& statement : root.children) {
        if (!isDocstring(statement))
            outline.codeBegin = std::min(outline.codeBegin, statement.begin);
        if (statement.type.ends_with("_definition"))
            break;
        if (statement.type.starts_with("import_") || statement.type == "future_import_statement")
            outline.imports.push_back(readImport(statement, module));
    }

    for (const auto& [name, bindings] : module.project->bindingsOf(root).names) {
        if (bindings.empty())
            continue;
        const Binding& last = bindings.back();
        std::string& meaning = outline.names[std::string(name)];
        if (last.kind == Binding::Kind::Import)
            meaning = last.module + (last.member.empty() ? "" : "." + std::string(last.member));
        if (name.starts_with("is_") || name.starts_with("on_"))
            addBackendCheck(outline, name, module);
        if ((containsCaseBlind(name, "dev")
             || isInVocabulary(&PythonVocabulary::gpuVariable, lowered(name)))
            && !outline.deviceVariable.starts_with("device")
            && holdsDevice(name, python::finalValue(name, scopeOf(module)), module)) {
            outline.deviceVariable = name;
            outline.deviceVariableAt = last.from;
        }
    }
    if (contains(module.file->text, "pytest"))
        outline.marks = ownMarksOf(module);
    return module.outline = std::make_shared<ModuleOutline>(std::move(outline));
}

} // namespace crosshatch
