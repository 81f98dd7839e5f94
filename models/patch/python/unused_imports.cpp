#include "models/domain/python_literals.h"
#include "models/domain/text.h"
#include "models/patch/python/imports.h"
#include "models/patch/text/lines.h"

#include <algorithm>
#include <set>

namespace crosshatch {
namespace {

using python::Node;

bool isImport(const Node& statement)
{
    return statement.type == "import_statement" || statement.type == "import_from_statement";
}

void addUnusedIn(std::span<const Edit* const> edits, SyntaxTrees& syntax,
                 const IsReexported& isReexported, std::vector<UnusedImport>& unused)
{
    const SourceFilePtr& file = edits.front()->file;
    const Node& root = syntax.rootOf(file);
    std::set<std::string_view> lost;
    std::set<std::string_view> used;
    for (const Edit* edit : edits) {
        for (const auto word : split(edit->text, " \t\n.,:=()[]{}@*"))
            used.insert(word);
    }
    // By where an edit begins, the furthest end of it and those before it.
    std::map<std::uint32_t, std::uint32_t> ends{{0, 0}};
    for (const Edit* edit : edits)
        ends[edit->begin] = std::max(ends[edit->begin], edit->end);
    for (std::uint32_t furthest = 0; auto& [begin, end] : ends)
        end = furthest = std::max(end, furthest);
    const auto goes = [&](const Node& node) {
        return node.end() <= std::prev(ends.upper_bound(node.begin))->second;
    };
    forEachNode(root, [&](const Node& node) {
        // pytest evaluates a condition that is a string in the module.
        const auto callee = node.type == "call" ? afterLast(node.textOf("function"), '.') : "";
        const Node* condition =
            callee == "skipif" || callee == "xfail" ? argumentOf(node, 0, "condition") : nullptr;
        if (condition && python::isString(*condition) && !goes(*condition)) {
            for (const auto word : split(condition->text, " \t\r\n.,:=!<>()[]{}*+-/%&|~\"'"))
                used.insert(word);
        }
    });
    for (const Node& statement : root.children) {
        for (const Node* name : isImport(statement) ? NodePath() : variablesIn(statement))
            (goes(*name) ? lost : used).insert(name->text);
        if (statement.text.starts_with("__all__")) {
            for (const auto word : split(statement.text, "\"'"))
                used.insert(word);
        }
    }
    for (const Node& statement : root.children) {
        for (const Node& clause :
             isImport(statement) ? std::span(statement.children) : std::span<const Node>()) {
            // `import a.b` and what a linter was told to overlook are there for their effects.
            const auto name = boundName(clause);
            if (clause.role == "name" && lost.contains(name) && !used.contains(name)
                && !(clause.type == "dotted_name" && contains(clause.text, "."))
                && !contains(lineAround(file->text, clause.begin), "F401")
                && !isReexported(*file, name))
                unused.push_back({locate(statement, file), locate(clause, file), &statement});
        }
    }
}

} // namespace

std::vector<UnusedImport> unusedImports(std::span<const Edit> edits, SyntaxTrees& syntax,
                                        const IsReexported& isReexported)
{
    std::map<std::string, std::vector<const Edit*>> byPath;
    for (const Edit& edit : edits) {
        if (edit.fate == FileFate::Changed && edit.file->path.ends_with(".py"))
            byPath[edit.file->path].push_back(&edit);
    }
    std::vector<UnusedImport> unused;
    for (const auto& [path, own] : byPath) {
        if (std::ranges::any_of(own, [](const Edit* edit) { return edit->end > edit->begin; }))
            addUnusedIn(own, syntax, isReexported, unused);
    }
    return unused;
}

} // namespace crosshatch
