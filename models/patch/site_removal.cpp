#include "models/patch/site_removal.h"

#include "models/domain/text.h"
#include "models/domain/utf8.h"
#include "models/patch/lines.h"
#include "models/patch/python/brackets.h"
#include "models/patch/python/python_text.h"
#include "models/patch/python/statement_removal.h"
#include "models/patch/python/unused_imports.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Node;

EntryForm formOf(const Freeing& freeing)
{
    return freeing.list ? freeing.list->rules->form : EntryForm::Item;
}

/// With the comments above it, unless they also head the next line.
Edit removeListLine(const Location& entry)
{
    const std::string_view text = entry.file->text;
    const auto bottom = lineEnd(text, entry.begin);
    const auto next = trimmed(lineAround(text, bottom));
    const bool isLastOfGroup = bottom == text.size() || next.empty() || next.starts_with('#');
    auto top = isLastOfGroup ? headingStart(text, entry.begin) : lineStart(text, entry.begin);
    if (top == lineStart(text, 0))
        top = lineStart(text, entry.begin);
    else if (bottom == text.size() && !text.ends_with('\n'))
        top = lineBreakAt(text, lineStart(text, top - 1));
    return {entry.file, top, bottom, ""};
}

WhenEmptied whenEmptied(const Freeing& freeing, const NodePath& path)
{
    if (freeing.list && freeing.list->rules->whenEmptied)
        return freeing.list->rules->whenEmptied(*freeing.list);
    const bool isArgument = path.size() > 2 && path.end()[-3]->type == "keyword_argument"
                            && path.end()[-3]->textOf("name") != "to_skip";
    return isArgument ? WhenEmptied::GoesWithItsKey : WhenEmptied::Stays;
}

/// `x` for a `pytest.param(x, marks=…)` that has no other keyword.
std::optional<Edit> unwrappedCase(const Node& call, const SourceFilePtr& file)
{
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
    if (values.empty() || values.size() + 1 != call.child("arguments")->children.size())
        return std::nullopt;
    return replacement(locate(call, file), values.size() == 1 ? values.front() : tupleText(values));
}

/// The site is the whole `subtest(…)`, of which only the decorator may go.
std::optional<Draft> withoutSubtestDecorator(const SkipSite& site, const Node& call, Draft draft)
{
    const Node* list = argumentOf(call, 2, "decorators");
    if (!list || !python::isCollection(*list))
        return std::nullopt;
    const auto& file = site.location.file;
    const auto& arguments = call.child("arguments")->children;
    if (list->children.size() == 1 && arguments.size() == 2
        && arguments[0].type != "keyword_argument") {
        draft.edits.push_back(replacement(site.location, dedented(arguments[0].text, "")));
        return draft;
    }
    for (const Node& decorator : list->children) {
        const bool hasEffect = site.gate.effect == Effect::Skip
                                   ? containsCaseBlind(decorator.text, "skip")
                                   : containsCaseBlind(decorator.text, "expectedfailure");
        if (hasEffect || list->children.size() == 1)
            draft.removals.push_back({locate(decorator, file), WhenEmptied::GoesWithItsKey});
    }
    return draft.removals.size() == 1 ? std::optional(std::move(draft)) : std::nullopt;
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

} // namespace

const SkipList* listHolding(const SkipSite& site, const SkipLists& lists)
{
    const auto& path = site.location.file->path;
    for (const SkipList& list : lists.lists) {
        const auto& entries = list.entries;
        if (list.rules->form == EntryForm::File
                ? beforeLast(path, '/') == list.path
                : list.path == path && std::ranges::any_of(entries, [&](const ListEntry& entry) {
                      return entry.site.location.begin == site.location.begin;
                  }))
            return &list;
    }
    return nullptr;
}

std::optional<Draft> removalOf(const Freeing& freeing, SyntaxTrees& syntax)
{
    const Location& place = freeing.site.location;
    Draft draft = markOf(freeing);
    draft.edits.clear();
    draft.description = "Remove " + excerptOf(freeing.site);
    const EntryForm form = formOf(freeing);
    if (form == EntryForm::File || form == EntryForm::Line) {
        draft.edits.push_back(form == EntryForm::File ? deletion(place.file)
                                                      : removeListLine(place));
        return draft;
    }
    if (form == EntryForm::Logic || (!freeing.list && freeing.site.gate.effect == Effect::Omit)
        || !(place.file->path.ends_with(".py") || place.file->path.ends_with(".json")))
        return std::nullopt;

    NodePath path = syntax.pathTo(place);
    if (path.size() < 2)
        return std::nullopt;
    if (freeing.site.kind.is(SiteTrait::HoldsValues))
        return withoutSubtestDecorator(freeing.site, *path.back(), std::move(draft));
    const Node& holder = *path.end()[-2];
    const bool isItem = (hasBrackets(holder) && holder.type != "argument_list")
                        || holder.type == "pair" || holder.type == "keyword_argument";
    if (auto bare = holder.type == "keyword_argument" ? unwrappedCase(*path.end()[-4], place.file)
                                                      : std::nullopt) {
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

Draft markOf(const Freeing& freeing)
{
    const Location& place = freeing.site.location;
    Draft draft{"site " + place.file->path + "@" + std::to_string(place.begin)};
    draft.edits.push_back(replacement(place, dedented(place.text(), "")));
    // An entry starts with the name that it is for, and a marker ends in it.
    const auto words = split(place.text(), "\"'");
    if (formOf(freeing) == EntryForm::File)
        draft.clues.emplace(afterLast(place.file->path, '.'));
    else if (freeing.list && !words.empty())
        draft.clues.emplace(
            afterLast(words.front().substr(0, words.front().find_first_of(" .*[(\\^|")), ':'));
    for (const Target& target : freeing.freed) {
        if (target.test)
            draft.clues.emplace(target.test->factOr(fact::op, target.test->function->name));
    }
    return draft;
}

std::string excerptOf(const SkipSite& site)
{
    if (site.location.text().empty())
        return site.location.file->path;
    std::string line;
    for (const auto word : split(site.location.text(), " \t\r\n")) {
        const bool joins = line.empty() || line.ends_with('(') || word.starts_with(')');
        if (word.starts_with(')') && line.ends_with(','))
            line.pop_back();
        line.append(joins ? "" : " ").append(word);
    }
    constexpr std::size_t longest = 64;
    return line.size() <= longest ? line
                                  : line.substr(0, characterStart(line, longest - 3)) + "...";
}

} // namespace crosshatch
