#include "models/patch/test_places.h"

#include "models/domain/text.h"
#include "models/patch/text/lines.h"

namespace crosshatch {

std::string_view classDefining(const TestFunction& function, SyntaxTrees& syntax)
{
    if (!function.location.file->path.ends_with(".py"))
        return {};
    for (const python::Node* node : syntax.pathTo(function.location)) {
        if (node->type == "class_definition")
            return node->textOf("name");
    }
    return {};
}

std::uint32_t lineForDecorator(const Location& definition, SyntaxTrees& syntax)
{
    // On top, no other decorator can rebind its arguments or drop its flags. But what absl and
    // `parameterized` return is no function, and cannot be decorated.
    auto at = definition.begin;
    const NodePath decorators = decoratorsAt(definition, syntax);
    for (auto above = decorators.rbegin(); above != decorators.rend(); ++above) {
        const auto callee = (*above)->text.substr(0, (*above)->text.find('('));
        if (contains(callee, "parameter") || callee.ends_with("product")
            || callee.ends_with("method"))
            break;
        at = (*above)->begin;
    }
    return lineStart(definition.file->text, at);
}

std::optional<DecoratedPlace> placeOfClass(const GeneratedTest& test)
{
    const TestClass& owner = *test.testClass;
    if (!owner.location || !owner.location->file->inRepository)
        return std::nullopt;
    return DecoratedPlace{owner.module, *owner.location, owner.name,
                          owner.location->file->path + " " + owner.name};
}

std::optional<DecoratedPlace> placeToDecorate(const Target& target, SyntaxTrees& syntax)
{
    if (!target.test)
        return std::nullopt;
    if (target.failedInClassSetUp)
        return placeOfClass(*target.test);
    const TestFunction& function = *target.test->function;
    if (!function.location.file->inRepository)
        return std::nullopt;
    const auto owner = classDefining(function, syntax);
    const auto header = function.location.text().substr(0, function.location.text().find('('));
    const auto name = (owner.empty() ? "" : std::string(owner) + ".")
                      + std::string(afterLast(trimmed(header), ' '));
    // Nested and repeated definitions may share all their names.
    const bool isOwn = !function.inherited && owner == target.test->testClass->name;
    return DecoratedPlace{function.module, function.location, name,
                          function.location.file->path + " " + name
                              + (isOwn ? "" : ":" + std::to_string(function.location.line))};
}

std::optional<Operator> operatorOf(const Target& target)
{
    if (!target.test || target.failedInClassSetUp)
        return std::nullopt;
    const GeneratedTest& test = *target.test;
    const std::string formatted(test.factOr(fact::op));
    if (formatted.empty())
        return std::nullopt;
    if (const auto& known = test.function->operators; known && known->contains(formatted))
        return known->at(formatted).op;
    for (const TestFunction& function : test.testClass->functions) {
        if (const auto entry = function.opEntries.find(formatted);
            entry != function.opEntries.end())
            return entry->second.op;
    }
    // Only an underscore between two words can stand for a dot, or come before a variant.
    return split(formatted, "_").size() == 1 ? std::optional(Operator{formatted}) : std::nullopt;
}

std::vector<const SkipList*> listsNamed(std::string_view name, const StyleContext& context)
{
    std::vector<const SkipList*> found;
    for (const SkipList& list : context.lists().lists) {
        if (list.rules->name == name && list.inRepository
            && (context.listFile.empty() || list.path == context.listFile))
            found.push_back(&list);
    }
    return found;
}

std::shared_ptr<const ModuleOutline> moduleHolding(const Location& place, const GeneratedTest& test)
{
    if (test.function->module->file->path == place.file->path)
        return test.function->module;
    return test.testClass->module->file->path == place.file->path ? test.testClass->module
                                                                  : nullptr;
}

} // namespace crosshatch
