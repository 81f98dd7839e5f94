#include "importers/python/members.h"

#include "importers/python/calls.h"
#include "importers/python/lineage.h"
#include "models/domain/python_literals.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch::python {
namespace {

const Node* assignmentIn(const Node& statement)
{
    const bool isOne = statement.type == "expression_statement" && !statement.children.empty()
                       && statement.children[0].type == "assignment"
                       && statement.children[0].child("left");
    return isOne ? &statement.children[0] : nullptr;
}

/// What `a = x` or `a, b = x, y` gives to `target`.
const Node* valueGivenTo(std::string_view target, const Node& assignment)
{
    const Node& left = *assignment.child("left");
    const Node* right = assignment.child("right");
    if (left.text == target)
        return right;
    const auto at = std::ranges::find(left.children, target, &Node::text);
    const bool unpacks = right && isCollection(*right) && at != left.children.end()
                         && right->children.size() == left.children.size();
    return unpacks ? &right->children[static_cast<std::size_t>(at - left.children.begin())]
                   : nullptr;
}

Expr storedBy(const Expr& constructor, Arguments arguments, std::string_view attribute)
{
    const auto names = parameterNames(*constructor.node);
    const Node* body = constructor.node->child("body");
    if (names.empty() || !body)
        return {};
    const auto target = std::string(names[0]) + "." + std::string(attribute);
    arguments.positional.insert(arguments.positional.begin(), Expr{});
    Expr stored;
    for (const Node& statement : body->children) {
        const Node* assignment = assignmentIn(statement);
        if (const Node* value = assignment ? valueGivenTo(target, *assignment) : nullptr)
            stored = {value, enter(constructor, arguments)};
        else if (contains(statement.text, target + " = "))
            stored = {};
    }
    return stored;
}

Expr fieldOf(const Expr& definition, const Arguments& arguments, std::string_view attribute)
{
    const Node* body = definition.node->child("body");
    std::size_t position = 0;
    for (const Node& statement : body ? body->children : definition.node->children) {
        const Node* field = assignmentIn(statement);
        if (!field || !field->child("type"))
            continue;
        if (field->textOf("left") == attribute) {
            const Expr given = arguments.get(position, attribute);
            return given || arguments.incomplete
                       ? given
                       : Expr{field->child("right"), classScope(definition)};
        }
        ++position;
    }
    return {};
}

Expr fieldOfNamedTuple(const Call& maker, const Arguments& arguments, std::string_view attribute)
{
    const Expr fields = resolve(maker.arguments.get(1, "field_names")).expr;
    if (maker.callee.name != "collections.namedtuple" || !fields)
        return {};
    const auto names = split(fields.node->text, "[]()'\", \r\n");
    const auto at = std::ranges::find(names, attribute);
    return at == names.end()
               ? Expr{}
               : arguments.get(static_cast<std::size_t>(at - names.begin()), attribute);
}

} // namespace

Expr attributeOfInstance(const Expr& call, std::string_view attribute)
{
    const auto [callee, arguments] = readCall(call);
    if (callee.expr.is("call"))
        return fieldOfNamedTuple(readCall(callee.expr), arguments, attribute);
    if (!callee.definition().is("class_definition"))
        return {};
    const auto lineage = lineageOf(callee.expr);
    for (const Expr& ancestor : lineage) {
        const Expr constructor = methodOf(ancestor, "__init__");
        if (!constructor)
            continue;
        // Another method may set it again.
        const auto text = ancestor.node->text;
        const auto setting = "self." + std::string(attribute) + " = ";
        return text.find(setting) == text.rfind(setting)
                   ? storedBy(constructor, arguments, attribute)
                   : Expr{};
    }
    // The fields of a base would come first.
    return lineage.size() == 1 ? fieldOf(callee.definition(), arguments, attribute) : Expr{};
}

Expr pickedItem(const Expr& subscript)
{
    const Value table = resolve(subscript.child("value"));
    if (!table.expr || !table.settled || !table.additions.empty())
        return {};
    const bool isDict = table.expr.is("dictionary");
    const bool isSequence = table.expr.is("tuple") || table.expr.is("list");
    const auto key = isDict || isSequence ? plainKey(subscript.child("subscript")) : std::nullopt;
    Expr item;
    for (std::size_t at = 0; key && at < table.expr.node->children.size(); ++at) {
        const Expr one = table.expr.at(table.expr.node->children[at]);
        if (one.node->type.ends_with("_splat"))
            return {};
        if (isDict ? plainKey(one.child("key")) == key : std::to_string(at) == key)
            item = isDict ? one.child("value") : one;
    }
    // A flag or a name that is kept in a dict or a list is there to be changed.
    const bool isLeaf =
        item && (item.node->children.empty() || isString(*item.node)) && !item.is("identifier");
    return isLeaf && !table.expr.is("tuple") ? Expr{} : item;
}

std::optional<std::string> plainKey(const Expr& key)
{
    const Value value = resolve(key);
    if (!value.expr || !value.settled)
        return std::nullopt;
    if (value.expr.is("integer"))
        return std::string(value.expr.node->text);
    const Descent descent(value.expr.module());
    if (!isString(*value.expr.node) || descent.refused())
        return std::nullopt;
    std::string text;
    for (const auto& [piece, field] : stringParts(*value.expr.node)) {
        const auto part = !field ? piece
                          : field->children.size() == 1
                              ? plainKey(value.expr.at(field->children[0]))
                              : std::nullopt;
        if (!part)
            return std::nullopt;
        text += *part;
    }
    return text;
}

} // namespace crosshatch::python
