#include "importers/skips/anchors.h"

#include "importers/skips/python/walk.h"
#include "importers/skips/skip_calls.h"
#include "models/domain/python_literals.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::lastName;
using python::Node;

/// Longer items are whole OpInfos and the like, which hold sites and are none.
constexpr std::size_t longestEntry = 4000;

/// Sorts the words of a site into its meaning, subject and reason.
class Wording {
public:
    explicit Wording(Anchor& anchor) : m_anchor(anchor) {}

    void add(const Node& node, bool isReason = false)
    {
        std::string& words = isReason ? m_anchor.reason : m_anchor.meaning;
        if (python::isString(node)) {
            const auto text = python::plainString(node);
            const bool isProse = isReason || !text || contains(*text, " ");
            (isProse ? m_anchor.reason : words) += text.value_or(std::string(node.text)) + " ";
            if (!isProse)
                m_anchor.subject += *text + " ";
        } else if (node.type == "call") {
            addCall(node, isReason);
        } else if (node.children.empty() || node.type == "attribute") {
            words += std::string(node.children.empty() ? node.text : lastName(&node)) + " ";
        } else {
            words += node.type == "not_operator" ? "not " : "";
            for (const Node& child : node.children)
                add(child, isReason);
        }
    }

private:
    void addCall(const Node& call, bool isReason)
    {
        const Node* function = call.child("function");
        const Node* list = call.child("arguments");
        if (!function || !list)
            return;
        add(*function, isReason);
        const bool namesOperator = m_anchor.isEntry && function->text == "skip";
        const bool endsInReason = contains(lastName(function), "kip") && !namesOperator
                                  && lastName(function) != "skipOps";
        std::vector<const Node*> keywords;
        for (const Node& argument : list->children) {
            const bool isLastString =
                python::isString(argument) && &argument == &list->children.back();
            if (argument.type == "keyword_argument")
                keywords.push_back(&argument);
            else
                add(argument, isReason || (endsInReason && isLastString));
        }
        std::ranges::sort(keywords, {}, [](const Node* one) { return one->textOf("name"); });
        for (const Node* keyword : keywords) {
            const auto name = keyword->textOf("name");
            if (const Node* value = keyword->child("value"))
                add(*value, isReason || name == "reason" || name == "msg");
        }
    }

    Anchor& m_anchor;
};

class Collector {
public:
    AnchorFile take() { return std::move(m_file); }

    /// `context` holds what the anchors inside the node share.
    void walk(const Node& node, const Anchor& context)
    {
        const Node& definition = undecorated(node);
        if (definition.type == "class_definition" || definition.type == "function_definition")
            return walkDefinition(node, definition, context);
        if (node.type == "assignment" || node.type == "augmented_assignment") {
            if (context.owner.empty())
                return walkChildren(node, ownedBy(node.textOf("left"), node, context));
        } else if (node.type == "if_statement" || node.type == "elif_clause") {
            Anchor guarded = context;
            if (const Node* condition = node.child("condition");
                condition && !context.owner.empty())
                Wording(guarded).add(*condition);
            return walkChildren(node, guarded);
        } else if (node.type == "call" && node.child("arguments")) {
            return walkCall(node, context);
        }
        walkChildren(node, context);
    }

private:
    void walkDefinition(const Node& statement, const Node& definition, const Anchor& context)
    {
        const auto name = definition.textOf("name");
        const bool isClass = definition.type == "class_definition";
        Anchor outer;
        outer.container = isClass ? "" : context.container;
        Anchor inner = ownedBy(name, definition, outer);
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

    /// An OpInfo or a subtest is known by its first argument.
    void walkCall(const Node& call, Anchor context)
    {
        const auto& arguments = call.child("arguments")->children;
        const auto method = lastName(&call);
        if (const Node* function = call.child("function");
            context.owner.empty() && function && function->type == "attribute")
            context = ownedBy(function->textOf("object"), call, context);
        for (const Node& argument : arguments) {
            const bool isVariant = argument.textOf("name") == "variant_test_name";
            const Node* name = isVariant ? argument.child("value") : &argument;
            if ((isVariant || &argument == &arguments.front()) && name && python::isString(*name)
                && (method.ends_with("Info") || method == "subtest")) {
                context.owner += "/" + python::plainString(*name).value_or("");
                m_file.owners.emplace(context.container, context.owner);
            }
            if (method == "append" || method == "add")
                addAnchor(argument, argument, context, true);
        }
        walkChildren(call, context);
    }

    void walkChildren(const Node& node, const Anchor& context)
    {
        const bool holdsItems = python::isCollection(node);
        for (const Node& child : node.children) {
            const bool isItem = holdsItems
                                || (child.role == "body" && node.type.ends_with("comprehension"))
                                || (child.role == "right" && node.textOf("left") == "pytestmark");
            const bool isSimple = child.type == "expression_statement"
                                  || child.type == "raise_statement"
                                  || child.type == "return_statement";
            if (isItem && !lastName(&child).empty() && !child.text.starts_with("torch."))
                addAnchor(child, child, context, true);
            else if (isSimple && !child.children.empty() && !context.owner.empty()
                     && mayHoldSkipCall(child))
                addAnchor(child, child.children[0], context, false);
            if (!child.children.empty())
                walk(child, context);
        }
    }

    Anchor ownedBy(std::string_view name, const Node& definition, Anchor context)
    {
        context.owner = name;
        context.ownerBegin = definition.begin;
        context.ownerEnd = definition.end();
        m_file.owners.emplace(context.container, context.owner);
        return context;
    }

    void addAnchor(const Node& place, const Node& expression, Anchor anchor, bool isEntry)
    {
        if (place.text.size() > longestEntry)
            return;
        anchor.begin = place.begin;
        anchor.end = place.end();
        anchor.isEntry = isEntry;
        anchor.head = lastName(&expression);
        Wording(anchor).add(expression);
        m_file.anchors.push_back(std::move(anchor));
    }

    AnchorFile m_file;
};

} // namespace

AnchorFile anchorsOf(std::string_view source)
{
    const python::Syntax syntax = python::parse(source);
    Collector collector;
    collector.walk(syntax.root, {});
    AnchorFile file = collector.take();
    std::ranges::stable_sort(file.anchors, {}, &Anchor::begin);
    file.partial = syntax.partial;
    return file;
}

} // namespace crosshatch
