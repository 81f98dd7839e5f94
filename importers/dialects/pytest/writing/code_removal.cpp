#include "importers/dialects/pytest/writing/test_body.h"
#include "models/domain/text.h"
#include "models/patch/editing.h"
#include "models/patch/python/brackets.h"
#include "models/patch/python/python_text.h"
#include "models/patch/python/statement_removal.h"
#include "models/patch/python/syntax_trees.h"
#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Node;

WhenEmptied whenEmptied(const Freeing& freeing, const NodePath& path)
{
    if (freeing.list && freeing.list->rules->whenEmptied)
        return freeing.list->rules->whenEmptied(*freeing.list);
    const bool isArgument = path.size() > 2 && path.end()[-3]->type == "keyword_argument";
    return isArgument ? WhenEmptied::GoesWithItsKey : WhenEmptied::Stays;
}

/// `x` for a `pytest.param(x, marks=…)` that has no other keyword.
std::optional<Edit> unwrappedCase(const NodePath& mark, const SourceFilePtr& file)
{
    const Node& call = *mark.end()[-4];
    if (afterLast(call.textOf("function"), '.') != "param")
        return std::nullopt;
    std::vector<std::string> values;
    for (const Node& argument : call.child("arguments")->children) {
        // How many values it stands for is not known.
        if (argument.type.ends_with("splat"))
            return std::nullopt;
        if (argument.type != "keyword_argument")
            values.push_back(dedented(argument.text, ""));
    }
    if (values.empty() || values.size() + 1 != call.child("arguments")->children.size()
        || (values.size() == 1 && !takesBareValues(mark)))
        return std::nullopt;
    return replacement(locate(call, file), values.size() == 1 ? values.front() : tupleText(values));
}

/// Takes pytest's `request` out of a test's parameters, if only the site uses it.
std::optional<Edit> withoutIdleRequest(const NodePath& site, const SourceFilePtr& file)
{
    const NodePath path = guardStatement(site);
    const Node* parameters = path.size() > 2 ? path.end()[-3]->child("parameters") : nullptr;
    const auto uses = [](const Node& code) {
        return std::ranges::count(variablesIn(code), "request", &Node::text);
    };
    if (!parameters || uses(*path.back()) == 0 || uses(*path.back()) != uses(*path.end()[-2]))
        return std::nullopt;
    const auto& all = parameters->children;
    const auto own = std::ranges::find(all, "request", &Node::text);
    if (own == all.end() || (all.size() == 1 && parameters->text != "(request)"))
        return std::nullopt;
    if (own != all.begin())
        return Edit{file, std::prev(own)->end(), own->end(), ""};
    return Edit{file, own->begin, all.size() == 1 ? own->end() : all[1].begin, ""};
}

/// Whether the node is all that its statement or decorator does.
bool fillsStatement(NodePath path)
{
    if (path.size() > 2 && path.end()[-2]->type == "argument_list"
        && path.end()[-2]->children.size() == 1) {
        const auto method = afterLast(path.end()[-3]->textOf("function"), '.');
        if (method == "append" || method == "add")
            path.resize(path.size() - 2);
    }
    // Other code may use a variable, though not `pytestmark` or a test that is wrapped again.
    if (path.size() > 2 && path.end()[-2]->type == "assignment") {
        const auto left = path.end()[-2]->textOf("left");
        if (left == "pytestmark" || contains(left, "[")
            || contains(path.back()->text, "(" + std::string(left) + ")"))
            path.pop_back();
    }
    const auto holder = path.size() > 1 ? path.end()[-2]->type : "";
    return holder == "expression_statement" || holder == "decorator"
           || holder == "decorated_definition" || holder == "block" || holder == "module"
           || holder == "return_statement";
}

std::optional<Draft> removeCode(const Freeing& freeing, const NodePath& site)
{
    if (freeing.site.kind.is(SiteTrait::HoldsValues))
        return std::nullopt;
    const Location& place = freeing.site.location;
    NodePath path = site;
    Draft draft;
    const Node& holder = *path.end()[-2];
    const bool isItem = (hasBrackets(holder) && holder.type != "argument_list")
                        || holder.type == "pair" || holder.type == "keyword_argument";
    if (auto bare =
            holder.type == "keyword_argument" ? unwrappedCase(path, place.file) : std::nullopt) {
        draft.edits.push_back(std::move(*bare));
        return draft;
    }
    if (isItem) {
        draft.removals.push_back({place, whenEmptied(freeing, path)});
        return draft;
    }
    // It also gives the module that the test goes on to use.
    if (!fillsStatement(path) || contains(place.text(), "= pytest.importorskip"))
        return std::nullopt;
    if (auto edit = withoutIdleRequest(path, place.file))
        draft.edits.push_back(std::move(*edit));
    while (path.end()[-2]->type == "argument_list" || path.back()->type == "argument_list")
        path.pop_back();
    draft.removals.push_back({locate(*path.back(), place.file)});
    return draft;
}

} // namespace

/// Takes out an item, a decorator or a statement, with what only it needed.
extern const SiteRemover codeRemover{removeCode};

} // namespace crosshatch
