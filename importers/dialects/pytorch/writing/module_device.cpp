#include "importers/dialects/pytorch/writing/module_device.h"

#include "models/domain/python_literals.h"
#include "models/domain/text.h"
#include "models/patch/python/top_level.h"
#include "models/suite/backend.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Node;

bool soundsLikeDevice(std::string_view code)
{
    return std::ranges::any_of(
        split("dev gpu rank backend accel", " "),
        [&](std::string_view part) { return containsCaseBlind(code, part); });
}

bool namesBackend(const Node& value)
{
    if (python::isCollection(value))
        return !value.children.empty() && std::ranges::all_of(value.children, namesBackend);
    return isKnownBackend(python::plainString(value).value_or(""));
}

/// Also what is compared with a backend's name, given to `torch.device` or stored as `device`.
NodePath usesAsDevice(const Node& root)
{
    NodePath uses = devicesNamedIn(root);
    forEachNode(root, [&](const Node& node) {
        const auto target = node.type == "assignment" ? afterLast(node.textOf("left"), '.') : "";
        const Node* use = nullptr;
        if (node.type == "comparison_operator" && namesBackend(node.children.back()))
            use = node.children.data();
        else if (node.type == "call" && node.textOf("function") == "torch.device")
            use = argumentOf(node, 0, "device");
        else if (target == "device" || target == "device_type")
            use = node.child("right");
        if (use)
            uses.push_back(use);
    });
    return uses;
}

bool isFixedForTheRun(std::string_view code, const Node& root, std::uint32_t at)
{
    if (code.ends_with("()"))
        code.remove_suffix(2);
    const auto variable = code.substr(0, code.find('.'));
    const auto value = assignedValue(root, variable);
    return variable != "torch" && value.find_first_of("\"'") != 0
           && std::ranges::all_of(code,
                                  [](char c) { return isAlphanumeric(c) || c == '_' || c == '.'; })
           && !namesSecondDevice(code)
           && std::ranges::any_of(root.children, [&](const Node& statement) {
                  return statement.end() <= at && bindsName(statement, variable);
              });
}

} // namespace

std::vector<const Node*> devicesNamedIn(const Node& code)
{
    std::vector<const Node*> found;
    forEachNode(code, [&](const Node& node) {
        const bool isMove = node.type == "call" && node.textOf("function").ends_with(".to");
        const Node* value = node.type != "call"
                                ? nullptr
                                : argumentOf(node, isMove ? 0 : std::string::npos, "device");
        if (!value || containsCaseBlind(value->text, "cpu")
            || containsCaseBlind(value->text, "dtype") || contains(value->text, "\n")
            || value->type == "none")
            return;
        // `.to()` also takes a dtype or another tensor.
        if (!isMove || value->type == "string" || soundsLikeDevice(value->text))
            found.push_back(value);
    });
    return found;
}

std::string deviceOfModule(const ModuleOutline& module, std::uint32_t at, SyntaxTrees& syntax)
{
    if (!module.deviceVariable.empty())
        return module.deviceVariableAt <= at ? module.deviceVariable : "";
    const Node& root = syntax.rootOf(module.file);
    std::map<std::string_view, std::size_t> counts;
    for (const Node* use : usesAsDevice(root))
        ++counts[use->text];
    std::erase_if(counts, [&](const auto& one) { return !isFixedForTheRun(one.first, root, at); });
    const auto best =
        std::ranges::max_element(counts, {}, [](const auto& one) { return one.second; });
    return best == counts.end() ? "" : std::string(best->first);
}

std::string_view assignedValue(const Node& root, std::string_view variable)
{
    std::string_view value;
    for (const Node& statement : root.children) {
        if (statement.type.ends_with("_definition"))
            continue;
        forEachNode(statement, [&](const Node& node) {
            if (node.type == "assignment" && node.textOf("left") == variable)
                value = node.textOf("right");
        });
    }
    return value;
}

} // namespace crosshatch
