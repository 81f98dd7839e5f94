#include "models/patch/narrowing.h"

#include "models/domain/dtype.h"
#include "models/domain/python_literals.h"
#include "models/domain/text.h"
#include "models/patch/python/brackets.h"
#include "models/patch/test_places.h"
#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Node;
using FactValues = std::map<std::string, std::set<std::string>>;

FactValues factValuesOf(const std::vector<Target>& targets)
{
    FactValues values;
    for (const Target& target : targets) {
        values[fact::device].insert(target.device);
        values[fact::reportedName].insert(target.name);
        if (const auto op = operatorOf(target))
            values[fact::op].insert(op->name);
        for (const auto& [name, value] : target.test ? target.test->facts : Facts())
            values[name].insert(name == fact::copySuffix && value.starts_with('_') ? value.substr(1)
                                                                                   : value);
    }
    return values;
}

/// What an item stands for, as the value of a fact.
std::string factValueOf(const Node& item, const Freeing& freeing)
{
    if (auto text = python::plainString(item))
        return std::move(*text);
    for (const ListEntry& entry :
         freeing.list ? std::span(freeing.list->entries) : std::span<const ListEntry>()) {
        const auto read = std::ranges::find(entry.items, item.begin,
                                            [](const ListItem& one) { return one.location.begin; });
        if (read != entry.items.end())
            return read->text;
    }
    return std::string(item.type == "attribute" ? canonicalDtype(item.textOf("attribute"))
                                                : item.text);
}

/// Takes the devices, dtypes or names that only freed targets have out of the site's own lists.
void addItemRemovals(const Freeing& freeing, SyntaxTrees& syntax, std::vector<Draft>& drafts)
{
    const Location& place = freeing.site.location;
    const NodePath path = syntax.pathTo(place);
    const bool isGenerated = path.size() > 1
                             && (path.end()[-2]->type.ends_with("comprehension")
                                 || path.end()[-2]->type == "generator_expression");
    auto kept = factValuesOf(freeing.kept);
    for (const auto& [name, values] : factValuesOf(freeing.freed)) {
        Draft draft = isGenerated ? markOf(freeing) : Draft();
        forEachNode(isGenerated ? *path.end()[-2] : *path.back(),
                    [&, &keptValues = kept[name], &freedValues = values](const Node& node) {
                        for (const Node& item : python::isCollection(node) && hasBrackets(node)
                                                    ? std::span(node.children)
                                                    : std::span<const Node>()) {
                            if (const auto value = factValueOf(item, freeing);
                                !value.empty() && freedValues.contains(value)
                                && !keptValues.contains(value))
                                draft.removals.push_back({locate(item, place.file)});
                        }
                    });
        if (!draft.removals.empty())
            drafts.push_back(std::move(draft));
    }
}

/// Removes the site and silences the kept targets anew, in each style that takes them all.
void addRewritings(const Freeing& freeing, const StyleContext& context, std::vector<Draft>& drafts)
{
    const auto removal = removalOf(freeing, context.syntax);
    const Targets kept = targetsOn(freeing.kept, std::nullopt);
    // A condition that we cannot decide would be lost.
    const auto isSure = [&](const Target* target) {
        return freeing.list
               || (target->test
                   && freeing.site.gate.condition.evaluate(target->test->facts) == Truth::Yes);
    };
    if (!removal || kept.empty() || freeing.keepsGuesses() || !std::ranges::all_of(kept, isSure))
        return;
    for (const Style& style : allStyles()) {
        Draft draft = *removal;
        std::size_t covered = 0;
        for (Silencing& part : style.write&& isForLanguageOf(style, *kept.front())
                                       && (style.holdsXFail || kept.front()->effect == Effect::Skip)
                                   ? style.write(kept, context)
                                   : std::vector<Silencing>()) {
            covered += part.targets.size();
            if (style.claims && !part.draft.caution.empty())
                draft.caution = part.draft.caution;
            draft.absorb(std::move(part.draft));
        }
        if (covered == kept.size())
            drafts.push_back(std::move(draft));
    }
}

} // namespace

std::optional<Draft> pushedDown(const Freeing& freeing, SyntaxTrees& syntax)
{
    const Location& place = freeing.site.location;
    if (freeing.freed.empty())
        return std::nullopt;
    const auto& test = freeing.freed.front().test;
    const Node& site = syntax.nodeAt(place);
    auto draft = removalOf(freeing, syntax);
    if (!test || !draft || (site.type != "decorator" && !freeing.site.kind.is(SiteTrait::Mark))
        || std::ranges::none_of(
            test->testClass->sites,
            [&](const SkipSite& one) { return SiteKey(one.location) == SiteKey(place); })
        || syntax.pathTo(place).at(1)->type == "expression_statement")
        return std::nullopt;
    const std::string_view text = place.file->text;
    const auto code = (site.type == "decorator" ? "" : "@")
                      + dedented(trimmed(site.text), indentAt(text, place.begin));
    for (const TestFunction& function : test->testClass->functions) {
        if (function.inherited || function.location.file->path != place.file->path)
            return std::nullopt;
        const auto isFreed = [&](const Target& target) {
            return target.test && target.test->function->name == function.name;
        };
        const auto indent = indentAt(text, function.location.begin);
        if (std::ranges::none_of(freeing.freed, isFreed))
            draft->edits.push_back(insertion(place.file,
                                             lineForDecorator(function.location, syntax),
                                             indent + indented(code, indent) + "\n"));
    }
    return draft;
}

Targets targetsOn(const std::vector<Target>& targets, const std::optional<std::string>& device)
{
    Targets found;
    for (const Target& target : targets) {
        if (!device || target.device == *device)
            found.push_back(&target);
    }
    return found;
}

std::vector<Draft> narrowingsOf(const Freeing& freeing, const StyleContext& context)
{
    std::vector<Draft> drafts;
    const auto addNarrowings = [&](bool lastResorts) {
        for (const Narrowing& narrowing : allNarrowings()) {
            if ((narrowing.rank == Narrowing::Rank::LastResort) == lastResorts)
                std::ranges::move(narrowing.write(freeing, context.syntax),
                                  std::back_inserter(drafts));
        }
    };
    // What a site with values holds is the test's, and not what the site applies to.
    const bool isCode = freeing.site.location.file->path.ends_with(".py")
                        && !freeing.site.kind.is(SiteTrait::HoldsValues);
    if (isCode && !freeing.isShared) {
        addItemRemovals(freeing, context.syntax, drafts);
        addNarrowings(false);
        if (auto draft = pushedDown(freeing, context.syntax))
            drafts.push_back(std::move(*draft));
    }
    if (!freeing.isShared)
        addRewritings(freeing, context, drafts);
    if (isCode)
        addNarrowings(true);

    std::set<std::string> columns;
    for (const Target& target : freeing.freed)
        columns.insert(target.column);
    Draft mark = markOf(freeing);
    for (Draft& draft : drafts) {
        draft.key = mark.key;
        draft.clues.insert(mark.clues.begin(), mark.clues.end());
        draft.description = "Narrow " + excerptOf(freeing.site) + " to spare "
                            + counted(freeing.freed.size(), "cell") + " of "
                            + joined(columns, ", ");
    }
    return drafts;
}

const python::Node* appliedCode(const Freeing& freeing, SyntaxTrees& syntax)
{
    const auto isTraced = [](const Target& one) { return one.test.has_value(); };
    if (freeing.freed.empty() || !std::ranges::all_of(freeing.freed, isTraced))
        return nullptr;
    const Node& site = syntax.nodeAt(freeing.site.location);
    return site.type == "decorator" && !site.children.empty() ? site.children.data() : &site;
}

std::string operandText(const Node& code)
{
    const bool isLoose = code.type == "conditional_expression"
                         || (code.type == "boolean_operator" && code.textOf("operator") == "or");
    const auto text = dedented(code.text, "");
    return isLoose ? "(" + text + ")" : text;
}

} // namespace crosshatch
