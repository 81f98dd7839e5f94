#include "importers/python/bindings.h"

#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch::python {
namespace {

using Kind = Binding::Kind;

class Collector {
public:
    Bindings take() { return std::move(m_bindings); }

    void addBlock(const Node& block, bool conditional)
    {
        for (const Node& statement : block.children) {
            m_template = {Kind::Unread, nullptr, statement.end(), conditional};
            m_template.sureUntil = block.type == "block" && m_loops.empty() ? block.end() : 0;
            addStatement(statement, conditional);
        }
    }

private:
    void addStatement(const Node& statement, bool conditional)
    {
        const Node& inner = undecorated(statement);
        if (inner.type == "function_definition" || inner.type == "class_definition") {
            add(inner.textOf("name"), Kind::Value, &statement);
        } else if (statement.type == "expression_statement") {
            for (const Node& expression : statement.children)
                addExpression(expression);
        } else if (statement.type.starts_with("import_")) {
            addImport(statement);
        } else if (statement.type == "for_statement" && statement.child("left")) {
            m_template.from = statement.child("left")->end();
            addUnread(*statement.child("left"));
            m_loops.push_back(&statement);
            addBlock(statement, conditional);
            m_loops.pop_back();
        } else if (statement.type == "block" || statement.type.ends_with("_statement")
                   || statement.type.ends_with("_clause")) {
            const bool alwaysRuns = statement.type == "block" || statement.type == "with_statement";
            addBlock(statement, conditional || !alwaysRuns);
            if (!conditional && statement.type == "if_statement")
                noteDefault(statement);
        }
    }

    void noteDefault(const Node& statement)
    {
        const auto test = statement.textOf("condition");
        const auto name = test.substr(0, test.find(' '));
        const auto known = m_bindings.names.find(name);
        const Node* body = statement.child("consequence");
        if (test.substr(name.size()) == " is None" && known != m_bindings.names.end() && body
            && body->children.size() == 1 && body->children[0].type == "expression_statement"
            && known->second.back().from == body->children[0].end())
            known->second.back().fillsNone = true;
    }

    void addExpression(const Node& expression)
    {
        const Node* left = expression.child("left");
        const Node* right = expression.child("right");
        if (expression.type == "assignment" && left && right) {
            addExpression(*right);
            while (right->type == "assignment" && right->child("right"))
                right = right->child("right");
            if (left->type == "identifier")
                add(left->text, Kind::Value, right);
            else if (left->type != "attribute" && left->type != "subscript")
                addUnpacked(*left, *right);
        } else if (expression.type == "augmented_assignment" && left && right) {
            const auto operation = expression.textOf("operator");
            add(left->text, operation == "|=" || operation == "+=" ? Kind::AddAll : Kind::Unread,
                right);
        } else if (expression.type == "call") {
            addMutation(expression);
        }
    }

    void addMutation(const Node& call)
    {
        const Node* function = call.child("function");
        const Node* arguments = call.child("arguments");
        if (!function || !arguments || function->type != "attribute")
            return;
        const auto method = function->textOf("attribute");
        const bool all = method == "update" || method == "extend";
        if (!all && method != "add" && method != "append")
            return;
        if (arguments->type != "argument_list")
            return add(function->textOf("object"), Kind::AddAll, arguments);
        for (const Node& argument : arguments->children)
            add(function->textOf("object"), all ? Kind::AddAll : Kind::AddOne, &argument);
    }

    void addImport(const Node& statement)
    {
        const std::string from(statement.textOf("module_name"));
        for (const Node& item : statement.children) {
            if (item.type == "wildcard_import")
                m_bindings.starImports.push_back(from);
            if (item.role != "name")
                continue;
            const bool aliased = item.type == "aliased_import";
            auto name = aliased ? item.textOf("name") : item.text;
            // `import a.b` binds `a`.
            if (!aliased)
                name = name.substr(0, name.find('.'));
            Binding binding = m_template;
            binding.kind = Kind::Import;
            binding.module = from.empty() ? std::string(name) : from;
            binding.member = from.empty() ? "" : name;
            m_bindings.names[aliased ? item.textOf("alias") : name].push_back(std::move(binding));
        }
    }

    void addUnpacked(const Node& pattern, const Node& value)
    {
        const auto isName = [](const Node& part) { return part.type == "identifier"; };
        if (!isCollection(value) || value.children.size() != pattern.children.size()
            || !std::ranges::all_of(pattern.children, isName) || contains(value.text, "*"))
            return addUnread(pattern);
        for (std::size_t at = 0; at < value.children.size(); ++at)
            add(pattern.children[at].text, Kind::Value, &value.children[at]);
    }

    void addUnread(const Node& pattern)
    {
        if (pattern.type == "identifier")
            add(pattern.text, Kind::Unread, nullptr);
        for (const Node& part : pattern.children)
            addUnread(part);
    }

    void add(std::string_view name, Kind kind, const Node* node)
    {
        Binding& binding = m_bindings.names[name].emplace_back(m_template);
        binding.kind = kind;
        binding.node = node;
        if (kind == Kind::AddAll || kind == Kind::AddOne)
            binding.loops = m_loops;
        else
            binding.conditional = binding.conditional || !m_loops.empty();
    }

    Bindings m_bindings;
    /// What all bindings of the current statement share.
    Binding m_template;
    std::vector<const Node*> m_loops;
};

/// A function may give a module's name another value at any time.
void doubtGlobals(const Node& node, Bindings& bindings)
{
    for (const Node& child : node.children) {
        if (node.type == "global_statement") {
            for (Binding& binding : bindings.names[child.text]) {
                binding.conditional = true;
                binding.sureUntil = 0;
            }
        } else if (child.type != "expression_statement") {
            doubtGlobals(child, bindings);
        }
    }
}

} // namespace

Bindings collectBindings(const Node& block)
{
    Collector collector;
    collector.addBlock(block, false);
    Bindings bindings = collector.take();
    if (block.type == "module")
        doubtGlobals(block, bindings);
    return bindings;
}

} // namespace crosshatch::python
