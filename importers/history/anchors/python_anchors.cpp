#include "importers/history/anchors/anchor_wording.h"
#include "importers/python/site_names.h"
#include "importers/python/syntax.h"
#include "importers/python/vocabulary.h"
#include "importers/python/walk.h"
#include "models/domain/python_literals.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::lastName;
using python::Node;

/// Longer items are whole definitions of operators and the like, which hold sites and are none.
constexpr std::size_t longestEntry = 4000;

/// In each method, `context` holds what the anchors inside the node share.
class AnchorCollector {
public:
    AnchorFile take() { return std::move(m_file); }

    void walk(const Node& node, const Anchor& context)
    {
        const Node& definition = undecorated(node);
        if (definition.type == "class_definition" || definition.type == "function_definition")
            walkDefinition(node, definition, context);
        else if (node.type == "assignment" || node.type == "augmented_assignment")
            walkAssignment(node, context);
        else if (node.type == "if_statement" || node.type == "elif_clause")
            walkBranch(node, context);
        else if (node.type == "call" && node.child("arguments"))
            walkCall(node, context);
        else if (node.type == "pair" && node.child("key") && node.child("value"))
            walkKeyed(node, *node.child("key"), *node.child("value"), context);
        else
            walkChildren(node, context);
    }

private:
    void walkDefinition(const Node& statement, const Node& definition, const Anchor& context)
    {
        const auto name = definition.textOf("name");
        const bool isClass = definition.type == "class_definition";
        Anchor outer;
        outer.container = isClass ? "" : context.container;
        Anchor inner = ownedBy(std::string(name), definition, outer);
        for (const Node* decorator : decoratorsOf(statement)) {
            addAnchor(*decorator, decorator->children[0], inner, false);
            walk(*decorator, inner);
        }
        if (isClass) {
            inner = {};
            inner.container = name;
        }
        walkChildren(definition, inner);
    }

    void walkAssignment(const Node& node, const Anchor& context)
    {
        const Node* left = node.child("left");
        const Node* right = node.child("right");
        if (!left || !right)
            return;
        // `table[a][b] = c` is the pair `b: c` of `table[a]`.
        if (const Node* key = left->child("subscript"); key && left->child("value"))
            return walkKeyed(node, *key, *right, inside(*left->child("value"), node, context));
        const bool isTable = python::isCollection(*right) || right->type == "dictionary";
        const Anchor inner =
            context.owner.empty() || isTable ? inside(*left, node, context) : context;
        if (left->text == "pytestmark" && !isTable)
            addAnchor(*right, *right, inner, true);
        if (roleOfSetting(lastName(left)) == SettingRole::Variable)
            addKeyed(node, std::string(lastName(left)), *right, inner);
        walkChildren(node, inner);
    }

    void walkKeyed(const Node& node, const Node& key, const Node& value, const Anchor& context)
    {
        addKeyed(node, keyWording(key), value, context);
        if (!value.children.empty())
            walk(value, inside(key, node, context));
        else
            inside(key, node, context);
    }

    void walkBranch(const Node& node, Anchor context)
    {
        if (const Node* condition = node.child("condition")) {
            Anchor words;
            addWording(words, *condition);
            context.guard += words.meaning;
            context.devices += words.devices;
            context.guardText = condition->text;
        }
        walkChildren(node, context);
    }

    /// An operator, a case and the generator of a class are known by their first argument.
    void walkCall(const Node& call, Anchor context)
    {
        const auto& arguments = call.child("arguments")->children;
        const auto method = lastName(&call);
        const CallRole role = roleOfCall(method);
        const bool instantiates = role == CallRole::GeneratesClasses;
        const bool staysPut = instantiates || role == CallRole::Statement;
        const bool isSite =
            staysPut || role == CallRole::Entry || call.textOf("function").ends_with(")");
        if (const Node* object = call.child("function")->child("object");
            object && context.owner.empty() && !isSite)
            context = inside(*object, call, context);
        if (instantiates && !arguments.empty())
            context = inside(arguments.front(), call, context);
        if (isSite)
            addAnchor(call, call, context, !staysPut);
        for (const Node& argument : arguments) {
            const auto keyword = argument.textOf("name");
            const Node* value = keyword.empty() ? &argument : argument.child("value");
            if (!value)
                continue;
            const SettingRole setting = roleOfSetting(keyword);
            const bool names =
                setting == SettingRole::NamesOwner || &argument == &arguments.front();
            if (names && role == CallRole::Owner
                && (python::isString(*value) || value->type == "attribute")) {
                context.owner += "/" + keyWording(*value);
                m_file.owners.emplace(context.container, context.owner);
            }
            if (method == "append" || method == "add")
                addAnchor(argument, argument, context, true);
            else if (setting == SettingRole::Argument || setting == SettingRole::Variable
                     || (setting == SettingRole::Narrows && !isSite))
                addKeyed(*value, std::string(keyword), *value, context);
        }
        walkChildren(call, context);
    }

    void walkChildren(const Node& node, const Anchor& context)
    {
        const bool holdsItems = python::isCollection(node);
        for (const Node& child : node.children) {
            const bool isItem = holdsItems || node.type == "list_splat"
                                || (node.textOf("operator") == "|" && child.type == "call")
                                || (child.role == "body" && node.type.ends_with("comprehension"));
            const bool isSimple = child.type == "expression_statement"
                                  || child.type == "raise_statement"
                                  || child.type == "return_statement";
            if (isItem
                && (!startsWithLibraryName(child.text)
                    || roleOfSetting(context.owner) == SettingRole::ListsLibraryNames))
                addAnchor(child, child, context, true);
            else if (isSimple && !child.children.empty()
                     && (mayHoldSkipCall(child) || child.type == "raise_statement")
                     && !lastName(&child.children[0]).empty())
                addAnchor(child, child.children[0], context, false);
            if (!child.children.empty() && !python::isString(child))
                walk(child, context);
        }
    }

    Anchor inside(const Node& name, const Node& definition, const Anchor& context)
    {
        return ownedBy(context.owner + (context.owner.empty() ? "" : "/") + keyWording(name),
                       definition, context);
    }

    Anchor ownedBy(std::string name, const Node& definition, Anchor context)
    {
        context.owner = std::move(name);
        context.ownerBegin = definition.begin;
        context.ownerEnd = definition.end();
        m_file.owners.emplace(context.container, context.owner);
        return context;
    }

    void addKeyed(const Node& place, std::string key, const Node& value, const Anchor& context)
    {
        if (place.text.size() > longestEntry)
            return;
        Anchor& anchor = placed(place, context, true);
        anchor.head = std::move(key);
        addWording(anchor, value);
        // Whatever it is given, a key is the same entry.
        anchor.subject.clear();
        anchor.devices.clear();
    }

    void addAnchor(const Node& place, const Node& expression, const Anchor& context, bool isEntry)
    {
        const auto name = lastName(&expression);
        const bool isText = python::isString(expression);
        // A statement and its call, or an item and its call, are one.
        const bool isKnown = !m_file.anchors.empty() && m_file.anchors.back().begin == place.begin
                             && m_file.anchors.back().end == place.end();
        if (isKnown || place.text.size() > longestEntry || (name.empty() && !isText))
            return;
        Anchor& anchor = placed(place, context, isEntry);
        anchor.head = isText ? keyWording(expression) : std::string(name);
        if (!isText)
            addWording(anchor, expression);
    }

    Anchor& placed(const Node& place, const Anchor& context, bool isEntry)
    {
        Anchor& anchor = m_file.anchors.emplace_back(context);
        anchor.begin = place.begin;
        anchor.end = place.end();
        anchor.isEntry = isEntry;
        return anchor;
    }

    AnchorFile m_file;
};

} // namespace

AnchorFile pythonAnchors(std::string_view source)
{
    const python::Syntax syntax = python::parseLazily(source);
    AnchorCollector collector;
    collector.walk(syntax.root, {});
    AnchorFile file = collector.take();
    std::ranges::stable_sort(file.anchors, {}, &Anchor::begin);
    file.partial = syntax.partial;
    return file;
}

} // namespace crosshatch
