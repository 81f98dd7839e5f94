#include "models/patch/python/top_level.h"

#include "models/domain/text.h"
#include "models/patch/python/syntax_trees.h"
#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Node;

struct NameCarrier {
    const SourceFilePtr& from;
    const std::shared_ptr<const ModuleOutline>& into;
    const Location& user;
    Draft& draft;
    SyntaxTrees& syntax;
    std::set<std::string_view> seen;
    std::set<const Node*> copied;

    void carryNamesOf(const Node& code)
    {
        for (const Node* variable : variablesIn(code)) {
            if (into->names.contains(variable->text) || !seen.insert(variable->text).second)
                continue;
            for (const Node& statement : syntax.rootOf(from).children) {
                if (bindsName(statement, variable->text))
                    carry(statement, variable->text);
            }
        }
    }

    void carry(const Node& statement, std::string_view name)
    {
        if (!statement.type.starts_with("import_")) {
            carryNamesOf(statement);
            if (copied.insert(&statement).second)
                draft.edits.push_back(
                    defineBeforeUse(user, dedented(trimmed(statement.text), ""), syntax));
            return;
        }
        for (const Node& clause : statement.children) {
            if (clause.role != "name" || boundName(clause) != name)
                continue;
            const bool isAliased = clause.type == "aliased_import";
            const std::string imported(isAliased ? clause.textOf("name") : clause.text);
            const std::string module(statement.textOf("module_name"));
            draft.imports.push_back({into, module.empty() ? imported : module,
                                     module.empty() ? "" : imported,
                                     isAliased ? std::string(name) : imported});
        }
    }
};

} // namespace

bool bindsName(const Node& code, std::string_view name)
{
    if (code.type == "function_definition" || code.type == "class_definition")
        return code.textOf("name") == name;
    if (code.type.starts_with("import_"))
        return std::ranges::any_of(code.children, [&](const Node& clause) {
            return clause.role == "name" && boundName(clause) == name;
        });
    if (code.type == "assignment")
        return std::ranges::count(split(code.textOf("left"), ", ()"), name) > 0;
    return std::ranges::any_of(code.children,
                               [&](const Node& child) { return bindsName(child, name); });
}

Edit defineBeforeUse(const Location& user, const std::string& statement, SyntaxTrees& syntax)
{
    const auto& statements = syntax.rootOf(user.file).children;
    const auto next = std::ranges::find_if(statements, [&](const Node& one) {
        return undecorated(one).type == "class_definition" || one.end() > user.begin;
    });
    const std::string_view text = user.file->text;
    const bool isDefinition = statement.starts_with("def ") || statement.starts_with("class ")
                              || statement.starts_with('@');
    if (next == statements.begin() || isDefinition
        || std::prev(next)->type.ends_with("_definition"))
        return insertion(user.file, headingStart(text, next->begin), statement + "\n\n\n");
    return insertion(user.file, lineEnd(text, std::prev(next)->end() - 1), "\n" + statement + "\n");
}

Edit appendToModule(const SourceFilePtr& file, const std::string& code, SyntaxTrees& syntax)
{
    const python::Node& last = syntax.rootOf(file).children.back();
    if (last.type == "if_statement" && contains(last.textOf("condition"), "__main__"))
        return insertion(file, headingStart(file->text, last.begin), code + "\n\n");
    return insertion(file, lineBreakAt(file->text, lineStart(file->text, last.end())),
                     "\n\n" + code);
}

void carryNames(const Location& code, const std::shared_ptr<const ModuleOutline>& into,
                const Location& user, Draft& draft, SyntaxTrees& syntax)
{
    NameCarrier{code.file, into, user, draft, syntax}.carryNamesOf(syntax.nodeAt(code));
}

} // namespace crosshatch
