#include "models/patch/test_places.h"

#include "models/domain/text.h"

namespace crosshatch {
namespace {

/// The top-level class above an indented `def`.
std::string_view enclosingClassName(const Location& function)
{
    const std::string_view before = std::string_view(function.file->text).substr(0, function.begin);
    const auto at = before.rfind("class ", before.rfind("\nclass ") + 1);
    if (before.empty() || before.ends_with('\n') || at == std::string_view::npos)
        return {};
    const auto rest = before.substr(at + 6);
    return rest.substr(0, rest.find_first_of("(:"));
}

} // namespace

std::optional<DecoratedPlace> placeOfClass(const GeneratedTest& test)
{
    const TestClass& owner = *test.testClass;
    if (!owner.location || !owner.location->file->inRepository)
        return std::nullopt;
    return DecoratedPlace{owner.module, *owner.location, owner.name,
                          owner.location->file->path + " " + owner.name};
}

std::optional<DecoratedPlace> placeToDecorate(const Target& target)
{
    if (!target.test)
        return std::nullopt;
    if (target.failedInClassSetUp)
        return placeOfClass(*target.test);
    const TestFunction& function = *target.test->function;
    if (!function.location.file->inRepository)
        return std::nullopt;
    const auto owner = enclosingClassName(function.location);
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
