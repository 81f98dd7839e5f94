#include "models/patch/python/statement_removal.h"

#include "models/domain/text.h"
#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Node;

/// A comment above a test may describe the test, and must then stay.
bool isAboutSkipping(std::string_view comment)
{
    return std::ranges::any_of(
        split("http todo fixme fail skip issue bug flak error crash support", " "),
        [&](std::string_view word) { return containsCaseBlind(comment, word); });
}

bool isBareIf(const Node& statement)
{
    return statement.type == "if_statement" && !statement.child("alternative");
}

/// Later code may use a name that its condition binds with `:=`.
bool isRemovableIf(const Node& statement)
{
    if (!isBareIf(statement))
        return false;
    bool bindsName = false;
    forEachNode(*statement.child("condition"), [&](const Node& node) {
        bindsName = bindsName || node.type == "named_expression";
    });
    return !bindsName;
}

NodePath statementWithIfs(NodePath path, bool (*takesIf)(const Node&))
{
    const auto isWhole = [&] {
        const auto holder = path.end()[-2]->type;
        return path.back()->type == "decorator" || holder == "block" || holder == "module";
    };
    while (path.size() > 2 && !isWhole())
        path.pop_back();
    while (path.size() > 3 && path.end()[-2]->children.size() == 1 && takesIf(*path.end()[-3]))
        path.resize(path.size() - 2);
    return path;
}

struct RemovedStatement {
    SourceFilePtr file;
    NodePath path;
    std::size_t owner = 0;
};

using RemovedStatements = std::map<const Node*, RemovedStatement>;

bool emptiesBlock(const RemovedStatements& all, const Node& block)
{
    return block.type == "block" && std::ranges::all_of(block.children, [&](const Node& statement) {
               return all.contains(&statement);
           });
}

void addStatementAt(const Location& place, std::size_t owner, SyntaxTrees& syntax,
                    RemovedStatements& all)
{
    const NodePath path = statementWithIfs(syntax.pathTo(place), isRemovableIf);
    if (path.size() < 2)
        return;
    all.try_emplace(path.back(), RemovedStatement{place.file, path, owner});
    if (path.size() > 3 && isRemovableIf(*path.end()[-3]) && emptiesBlock(all, *path.end()[-2]))
        addStatementAt(locate(*path.end()[-3], place.file), owner, syntax, all);
}

Edit editFor(const RemovedStatement& removed, const RemovedStatements& all)
{
    const Node& node = *removed.path.back();
    const Node& holder = *removed.path.end()[-2];
    const std::string_view text = removed.file->text;
    // A decorator's node takes in its line break.
    const auto end =
        node.type == "decorator" && !node.children.empty() ? node.children[0].end() : node.end();
    const bool isFirst = &node == holder.children.data();
    if (removed.path.size() > 2 && all.contains(removed.path.end()[-3]))
        return {removed.file, node.begin, end, ""};
    if ((isFirst && emptiesBlock(all, holder)) || !startsLine(text, node.begin)
        || (node.type != "decorator" && !endsLine(text, end)))
        return {removed.file, node.begin, end, "pass"};

    auto top = lineStart(text, node.begin);
    const auto heading = headingStart(text, top);
    if (holder.type != "module" && isAboutSkipping(text.substr(heading, top - heading)))
        top = heading;
    auto bottom = lineEnd(text, end);
    const bool followsGap = top == 0 || trimmed(lineAround(text, top - 1)).empty();
    if (node.type != "decorator" && (followsGap || isFirst) && &node != &holder.children.back()
        && trimmed(lineAround(text, bottom)).empty())
        bottom = lineEnd(text, bottom);
    // The end of the file moves up past the gap, and keeps its line break or its lack of one.
    if (bottom == text.size() && !isFirst && node.type != "decorator") {
        top = lineBreakAt(text,
                          static_cast<std::uint32_t>(text.find_last_not_of(" \t\r\n", top - 1)));
        bottom = lineBreakAt(text, lineStart(text, end));
    }
    return {removed.file, top, bottom, ""};
}

} // namespace

NodePath guardStatement(NodePath path)
{
    return statementWithIfs(std::move(path), isBareIf);
}

std::vector<Edit> statementRemovals(std::span<const OwnedPlace> places, SyntaxTrees& syntax)
{
    RemovedStatements all;
    for (const auto& [place, owner] : places)
        addStatementAt(place, owner, syntax, all);
    std::vector<Edit> edits;
    for (const auto& [node, removed] : all)
        edits.emplace_back(editFor(removed, all)).owner = removed.owner;
    return edits;
}

} // namespace crosshatch
