#include "importers/dialects/pytorch/writing/device_placement.h"
#include "importers/dialects/pytorch/writing/module_device.h"
#include "models/domain/text.h"
#include "models/patch/python/python_text.h"
#include "models/patch/python/syntax_trees.h"
#include "models/patch/python/top_level.h"
#include "models/patch/test_places.h"
#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Node;

/// The names that are valid at one place.
class NamesInScope {
public:
    NamesInScope(const Location& at, const ModuleOutline& module, SyntaxTrees& syntax)
        : m_at(at.begin), m_module(module)
    {
        for (const Node* node : syntax.pathTo(at)) {
            if (node->type == "function_definition")
                m_functions.push_back(node);
            else if (node->type == "class_definition")
                m_classes.push_back(node);
        }
    }

    const NodePath& functions() const { return m_functions; }
    /// Null unless `self` is an instance of the test's class here.
    const Node* testClass(const GeneratedTest& test) const
    {
        const bool isTests = m_classes.size() == 1 && !m_functions.empty()
                             && takesParameter(*m_functions.front(), "self")
                             && (m_classes.front()->textOf("name") == test.testClass->name
                                 || m_functions.front()->begin == test.function->location.begin);
        return isTests ? m_classes.front() : nullptr;
    }

    bool isLocal(std::string_view name) const
    {
        return std::ranges::any_of(m_functions, [&](const Node* function) {
            return takesParameter(*function, name)
                   || std::ranges::any_of(
                       function->child("body")->children, [&](const Node& statement) {
                           const bool loops = statement.type == "for_statement"
                                              && statement.textOf("left") == name
                                              && statement.begin < m_at && m_at < statement.end();
                           return loops
                                  || (statement.end() <= m_at && !statement.children.empty()
                                      && statement.children[0].textOf("left") == name);
                       });
        });
    }

    bool allows(const Node& expression, const GeneratedTest& test) const
    {
        return std::ranges::all_of(variablesIn(expression), [&](const Node* name) {
            return name->text == "self"
                       ? testClass(test) != nullptr
                       : isLocal(name->text) || m_module.names.contains(name->text);
        });
    }

private:
    std::uint32_t m_at;
    const ModuleOutline& m_module;
    NodePath m_functions;
    NodePath m_classes;
};

std::string defineDeviceVariable(const std::shared_ptr<const ModuleOutline>& module,
                                 const Location& user, Draft& draft, SyntaxTrees& syntax)
{
    std::string name = "device_type";
    while (module->names.contains(name))
        name.insert(0, "_");
    const auto value = "acc.type if (acc := " + nameIn(module, "torch", "", draft.imports)
                       + ".accelerator.current_accelerator(True)) else "
                       + PythonText(*module->file).string("cpu");
    draft.edits.push_back(defineBeforeUse(
        user, name + " = (\n" + indentStep(module->file->text) + value + "\n)", syntax));
    return name;
}

} // namespace

std::string deviceNameAt(const Location& at, const GeneratedTest& test, Draft& draft,
                         SyntaxTrees& syntax)
{
    const auto module = moduleHolding(at, test);
    if (!module)
        return "";
    const NamesInScope scope(at, *module, syntax);
    if (scope.isLocal("device"))
        return "device";
    const Node* literal = nullptr;
    for (const Node* device : devicesNamedIn(syntax.nodeAt(test.function->location))) {
        if (device->type == "string")
            literal = literal ? literal : device;
        else if (scope.allows(*device, test))
            return std::string(device->text);
    }
    if (literal)
        return std::string(literal->text);
    const Node* owner = scope.testClass(test);
    if (owner && (test.deviceGeneric || contains(owner->text, "self.device_type")))
        return "self.device_type";
    for (const Node* device : owner ? devicesNamedIn(*owner) : NodePath()) {
        if (device->text.starts_with("self."))
            return std::string(device->text);
    }
    // A module that is written for several devices at once has no one device.
    if (test.deviceGeneric || scope.functions().empty())
        return "";
    auto known = deviceOfModule(*module, static_cast<std::uint32_t>(at.file->text.size()), syntax);
    return known.empty() ? defineDeviceVariable(module, at, draft, syntax) : std::move(known);
}

} // namespace crosshatch
