#include "importers/dialects/pytest/reading/index/python_reader.h"
#include "importers/python/calls.h"
#include "importers/python/site_names.h"
#include "importers/python/vocabulary.h"
#include "importers/python/walk.h"
#include "models/domain/python_literals.h"
#include "models/domain/text.h"

#include <algorithm>
#include <array>
#include <set>

namespace crosshatch {
namespace {

/// Helpers call helpers; this far down, an edit says little about the code that was asked for.
constexpr int deepestDefinition = 5;

class NormalizedWriter {
public:
    NormalizedCode take() { return std::move(m_normalized); }
    void addWord(std::string_view word) { m_normalized.words.append(word).append(" "); }

    void add(const python::Expr& expr, int depth)
    {
        if (!expr)
            return;
        const python::Node& node = python::expanded(*expr.node);
        if (python::isString(node)) {
            if (const auto text = python::plainString(node); text && !contains(*text, " "))
                addWord("'" + *text);
        } else if (expr.is("identifier") || expr.is("attribute")) {
            addName(expr, depth);
        } else if (expr.is("keyword_argument")) {
            if (const auto name = node.textOf("name"); name != "reason" && name != "msg") {
                addWord(name);
                add(expr.child("value"), depth);
            }
        } else if (expr.is("assignment")) {
            if (const python::Expr target = expr.child("left"); target.is("identifier"))
                addWord(target.node->text);
            else
                add(target, depth);
            add(expr.child("right"), depth);
        } else if (python::isFunction(node)) {
            m_isInFunction = m_isInFunction || depth == 0;
            add({node.child("body"), enterUnbound(expr)}, depth);
        } else if (expr.is("class_definition")) {
            add({node.child("body"), classScope(expr)}, depth);
        } else if (node.children.empty()) {
            addWord(python::isCollection(node) || expr.is("argument_list") ? "" : node.text);
        } else {
            // A list that became a tuple, or a decorator's call that became a statement, is no
            // edit.
            if (node.type.ends_with("_operator")
                || (node.type.ends_with("_statement") && !expr.is("expression_statement")))
                addWord(node.type);
            for (const python::Node& child : node.children)
                add(expr.at(child), depth);
        }
    }

private:
    void addName(const python::Expr& name, int depth)
    {
        const python::Value value = resolve(name);
        const bool isDefined = value.expr && value.expr.node != name.node
                               && depth < deepestDefinition
                               && (m_isInFunction || !value.definition().is("class_definition"));
        if (!value.name.empty()) {
            addWord(value.name);
        } else if (isDefined && m_expanded.insert(value.expr.node).second) {
            std::vector parts{value.definition() ? value.definition() : value.expr};
            for (const auto& [binding, scope] : value.additions)
                parts.push_back({binding->node, scope});
            for (const python::Expr& part : parts) {
                if (part && depth == 0 && !value.definition())
                    m_normalized.variables.push_back(part.location());
                add(part, depth + 1);
            }
            addRemovals(value, depth + 1);
        } else if (name.is("attribute")) {
            add(name.child("object"), depth);
            addWord(name.node->textOf("attribute"));
        } else {
            addWord(name.node->text);
        }
    }

    /// Names are resolved to all that a list was given, also what it loses again.
    void addRemovals(const python::Value& value, int depth)
    {
        if (value.variables.empty() || value.definition())
            return;
        const python::Expr root = rootOf(value.expr.module());
        for (const python::Node& statement : root.node->children) {
            if (statement.type != "expression_statement" && statement.type != "if_statement")
                continue;
            const auto removes = [&](const char* how) {
                return contains(statement.text, std::string(value.variables.back()) + how);
            };
            if (std::ranges::any_of(std::array{".remove(", ".discard(", ".pop(", " -="}, removes))
                add(root.at(statement), depth);
        }
    }

    NormalizedCode m_normalized;
    /// A class that a function uses is its helper. One that a module names is a test class.
    bool m_isInFunction = false;
    std::set<const python::Node*> m_expanded;
};

const python::Node* childHolding(const python::Node& node, const Location& code)
{
    const auto& children = python::expanded(node).children;
    const auto found = std::ranges::find_if(children, [&](const python::Node& child) {
        return child.begin <= code.begin && code.end <= child.end();
    });
    return found == children.end() ? nullptr : &*found;
}

class PythonNormalizer final : public CodeNormalizer {
public:
    explicit PythonNormalizer(std::shared_ptr<const SourceTree> repository)
        : m_project({std::move(repository)}, startsWithLibraryName)
    {
    }

    NormalizedCode of(const Location& code, const std::stop_token& stop) override
    {
        m_project.renewBudget(stop);
        const python::Module* module =
            code.file->inRepository ? m_project.load(0, code.file->path) : nullptr;
        if (!module || module->file->text != code.file->text)
            return {joined(split(code.text(), " \t\r\n"), "")};

        NormalizedWriter writer;
        python::Expr expr = rootOf(*module);
        while (const python::Node* child = childHolding(*expr.node, code)) {
            if ((expr.is("if_statement") || expr.is("elif_clause")) && child->role != "condition") {
                writer.addWord(child->role);
                writer.add(expr.child("condition"), 0);
            }
            expr = childIn(expr, *child);
        }
        writer.add(expr, 0);
        return writer.take();
    }

    std::vector<Location> callsGiven(const std::string& path, std::string_view className,
                                     const std::stop_token& stop) override
    {
        m_project.renewBudget(stop);
        const python::Module* module = m_project.load(0, path);
        std::vector<Location> calls;
        if (!module || className.empty())
            return calls;
        walk(rootOf(*module), [&](const python::Spot& spot) {
            const python::Node* arguments =
                spot.expr.is("call") ? spot.expr.node->child("arguments") : nullptr;
            if (arguments && !spot.within("class_definition")
                && roleOfCall(python::lastName(spot.expr.node)) != CallRole::GeneratesCases
                && std::ranges::count(arguments->children, className, &python::Node::text) > 0)
                calls.push_back(spot.expr.location());
        });
        return calls;
    }

private:
    python::Project m_project;
};

} // namespace

std::unique_ptr<CodeNormalizer> pythonNormalizer(std::shared_ptr<const SourceTree> repository)
{
    return std::make_unique<PythonNormalizer>(std::move(repository));
}

} // namespace crosshatch
