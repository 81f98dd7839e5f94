#include "models/domain/text.h"
#include "models/patch/actions/actions.h"
#include "models/patch/actions/reach.h"
#include "models/patch/actions/unseen_cases.h"
#include "models/patch/python/statement_removal.h"
#include "models/patch/python/top_level.h"
#include "models/patch/site_removal.h"
#include "models/patch/test_places.h"
#include "models/patch/text/lines.h"
#include "models/review/lost_guards.h"
#include "models/suite/pattern.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Node;

/// To stand at `indent`, from where its first line starts.
std::string movedCode(const Node& code, const SourceFile& from, const std::string& indent)
{
    return indented(dedented(trimmed(code.text), indentAt(from.text, code.begin)), indent);
}

/// A guard of a class goes back on a class that has no other tests than it had.
bool suitsClass(const GeneratedTest& before, const GeneratedTest& now)
{
    return now.testClass->location
           && std::ranges::all_of(now.testClass->functions, [&](const TestFunction& function) {
                  return std::ranges::count(before.testClass->functions, function.name,
                                            &TestFunction::name)
                         > 0;
              });
}

void restoreDecorator(const Location& guard, const Location& place, const SkipSite* weakened,
                      Draft& draft, SyntaxTrees& syntax)
{
    const std::string_view text = place.file->text;
    const NodePath old = syntax.pathTo(guard);
    const bool isDecorator = old.back()->type == "decorator";
    const auto indent = indentAt(text, place.begin);
    const auto code = (isDecorator ? "" : "@") + movedCode(*old.back(), *guard.file, indent);
    if (const Node* edited = weakened ? &syntax.nodeAt(weakened->location) : nullptr;
        edited && edited->type == "decorator"
        && weakened->location.file->path == place.file->path) {
        draft.edits.push_back(
            {place.file, edited->begin,
             edited->begin + static_cast<std::uint32_t>(trimmed(edited->text).size()), code});
        return;
    }
    // Above the first decorator that it was above before.
    auto at = place.begin;
    const auto earlier = isDecorator ? decoratorsOf(*old.end()[-2]) : NodePath();
    const NodePath path = syntax.pathTo(place);
    for (const Node* decorator : decoratorsOf(*path.end()[-2])) {
        const auto wasBelow = [&](const Node* one) {
            return one->begin > guard.begin
                   && one->text.substr(0, one->text.find('('))
                          == decorator->text.substr(0, decorator->text.find('('));
        };
        if (std::ranges::any_of(earlier, wasBelow))
            at = std::min(at, decorator->begin);
    }
    draft.edits.push_back(insertion(place.file, lineStart(text, at), indent + code + "\n"));
}

/// Returns the statement that was copied.
std::optional<Location> restoreCall(const Location& guard, const Location& place,
                                    const SkipSite* weakened, Draft& draft, SyntaxTrees& syntax)
{
    const std::string_view text = place.file->text;
    const NodePath old = guardStatement(syntax.pathTo(guard));
    const Node& function = syntax.nodeAt(place);
    const Node* next = firstStatementOf(function);
    // Under an `else` or in a loop, the statement alone would skip more than it did.
    if (!next || !startsLine(text, next->begin) || old.size() < 3
        || old.end()[-3]->type != "function_definition")
        return std::nullopt;
    const auto indent = indentAt(text, next->begin);
    const auto codeAt = [&](const std::string& ownIndent) {
        auto code = movedCode(*old.back(), *guard.file, ownIndent);
        // A guard of `setUpClass` had the class at hand.
        static const Pattern ofClass(R"((?<![\w.])cls(?=\.))");
        while (const auto name =
                   takesParameter(*old.end()[-3], "cls") ? ofClass.find(code) : std::nullopt)
            code.replace(static_cast<std::size_t>(name->data() - code.data()), name->size(),
                         "self");
        return code;
    };
    const auto code = codeAt(indent);
    if (weakened && weakened->location.file->path == place.file->path
        && weakened->location.begin > place.begin && weakened->location.end <= place.end) {
        const Node& edited = *guardStatement(syntax.pathTo(weakened->location)).back();
        draft.edits.push_back(
            replacement(locate(edited, place.file), codeAt(indentAt(text, edited.begin))));
        return locate(*old.back(), guard.file);
    }
    // It may use what the statements before it set, so it follows those that are still there.
    const auto& statements = function.child("body")->children;
    for (const Node& earlier : old.end()[-2]->children) {
        const auto same = std::ranges::find_if(statements, [&](const Node& one) {
            const auto left = one.children.empty() ? "" : one.children[0].textOf("left");
            return one.text == earlier.text
                   || (!left.empty() && !earlier.children.empty()
                       && left == earlier.children[0].textOf("left"));
        });
        if (earlier.begin < old.back()->begin && same != statements.end()
            && same + 1 != statements.end())
            next = std::max(next, &*(same + 1));
    }
    draft.edits.push_back(
        insertion(place.file, headingStart(text, next->begin), indent + code + "\n"));
    return locate(*old.back(), guard.file);
}

/// Writes a guard of the test as it was `before` onto the test as it is `now`, in place of what
/// has become of it if there is such a site. Nothing for a guard that is no decorator, mark or
/// call.
std::optional<Draft> restorationOf(const SkipSite& guard, const GeneratedTest& before,
                                   const GeneratedTest& now, const SkipSite* weakened,
                                   SyntaxTrees& syntax)
{
    const bool wasOnClass = guard.kind.is(SiteTrait::OnClass);
    const auto place = placeToDecorate(
        {.test = now,
         .failedInClassSetUp =
             wasOnClass && (suitsClass(before, now) || (weakened && weakened->kind == guard.kind))},
        syntax);
    if (!place)
        return std::nullopt;
    Draft draft{"guard " + place->key + " " + guard.location.place(),
                "Restore " + excerptOf(guard) + " on " + place->name};
    std::optional<Location> copied;
    if (syntax.nodeAt(guard.location).type == "decorator" || guard.kind.is(SiteTrait::Mark)) {
        restoreDecorator(guard.location, place->location, weakened, draft, syntax);
        copied = guard.location;
    } else if (guard.kind.is(SiteTrait::Call)) {
        copied = restoreCall(guard.location, place->location, weakened, draft, syntax);
    }
    if (!copied)
        return std::nullopt;
    carryNames(*copied, place->module, place->location, draft, syntax);
    return draft;
}

/// One for each place and guard, with the selected cells that it is for.
std::vector<CheckedDraft> draftRestorations(PatchContext& context, SuiteSources& base,
                                            SuiteSources& head)
{
    const std::set selected(context.order.cells.begin(), context.order.cells.end());
    std::vector<CellAddress> unexplained;
    std::vector<CheckedDraft> drafts;
    for (LostGuard& lost : findLostGuards(context.matrix, base, head, context.stop, unexplained)) {
        std::erase_if(lost.cells, [&](CellAddress at) { return !selected.contains(at); });
        // Under an overlay, the context has the test's file as the vendor's patch leaves it.
        const auto now =
            lost.cells.empty()
                ? std::nullopt
                : traceCell(*context.index, context.matrix, lost.cells.front(), context.stop).test;
        const SkipSite* weakened =
            now && lost.weakened && lost.weakened->location.file->inRepository ? &*lost.weakened
                                                                               : nullptr;
        auto draft = now ? restorationOf(lost.guard, lost.before, *now, weakened, context.syntax)
                         : std::nullopt;
        auto known = std::ranges::find(drafts, draft ? draft->key : "",
                                       [](const CheckedDraft& one) { return one.draft.key; });
        if (draft && known == drafts.end())
            known = drafts.insert(known, {std::move(*draft)});
        for (const CellAddress at : lost.cells) {
            context.wanted.try_emplace(at);
            if (known != drafts.end())
                known->changing.push_back(
                    {at, lost.guard.gate.effect == Effect::XFail ? Outcome::XFail : Outcome::Skip});
            else if (const SourceFile& file = *lost.now.function->location.file; !file.inRepository)
                context.warn(at, "left out: " + outsideRepository(file));
            else
                context.warn(at, "left out: its guard, at " + lost.guard.location.place()
                                     + " in the base, cannot stand on its own");
        }
    }
    for (const CellAddress at : unexplained) {
        if (selected.contains(at) && context.wanted.try_emplace(at).second)
            context.warn(at, "left out: what skipped it in the base was not found");
    }
    return drafts;
}

std::vector<StoredCell> unseenBeside(PatchContext& context, const std::set<CellAddress>& cells)
{
    const SeenCases seen(context, cells);
    UnseenCases finder(context, seen);
    std::vector<StoredCell> unseen;
    for (const CellAddress at : cells) {
        for (const CellTarget& other :
             finder.beside(targetOf(context, {&context.matrix, at}).target))
            unseen.push_back(other.result);
    }
    return unseen;
}

/// Whether a guard that comes back silences a case which runs without it, and is not red.
bool isHiddenByGuard(const StoredCell& cell, const Coverage& coverage, const Matrix& matrix)
{
    if (cell.unseen)
        return coverage.after == Truth::Yes && coverage.before != Truth::Yes;
    if (coverage.after != Truth::Unknown || !isGreen(cell.outcome()))
        return coverage.after == Truth::Yes && isGreen(cell.outcome());
    // A test that ran at the base has shown that the guard's condition is false for it.
    const Outcome before = cell.matrix == &matrix ? matrix.before(cell.at).outcome : Outcome::Pass;
    return !isGreen(before) && !isRed(before);
}

/// Gives the cells of each guard that is wider than they are an entry of their own instead.
void replaceWiderGuards(PatchContext& context, std::vector<CheckedDraft>& guards)
{
    std::map<Effect, std::vector<CellAddress>> cells;
    std::erase_if(guards, [&](const CheckedDraft& guard) {
        if (guard.alsoHidden.empty())
            return false;
        for (const auto& [at, expected] : guard.changing) {
            cells[expected == Outcome::XFail ? Effect::XFail : Effect::Skip].push_back(at);
            context.warn(at, "needs an entry of its own: its old guard would also hide "
                                 + guard.othersInWords()
                                 + "; allow wider edits (--allow-wider) to restore that");
        }
        context.refused.emplace_back(guard).action = PatchAction::RestoreGuard;
        return true;
    });
    for (auto& [effect, own] : cells) {
        context.order.cells = std::move(own);
        std::ranges::move(draftSilencing(context, effect), std::back_inserter(guards));
    }
}

} // namespace

std::vector<CheckedDraft> draftGuards(PatchContext& context, SuiteSources& base, SuiteSources& head)
{
    auto checked = draftRestorations(context, base, head);
    std::vector<const Draft*> drafts;
    std::set<CellAddress> cells;
    for (const CheckedDraft& one : checked) {
        drafts.push_back(&one.draft);
        for (const ChangingCell& cell : one.changing)
            cells.insert(cell.at);
    }
    auto reaches = reachOfDrafts(context, drafts, cells, unseenBeside(context, cells));
    for (std::size_t at = 0; at < checked.size(); ++at) {
        std::erase_if(checked[at].changing, [&](const ChangingCell& cell) {
            const bool isMissed = reaches[at][{&context.matrix, cell.at}].after == Truth::No;
            if (isMissed)
                context.warn(cell.at, "left out: its old guard would no longer apply to it");
            return isMissed;
        });
        for (const auto& [storedCell, coverage] : reaches[at]) {
            if (isHiddenByGuard(storedCell, coverage, context.matrix))
                checked[at].alsoHidden.push_back(storedCell);
        }
    }
    std::erase_if(checked, [](const CheckedDraft& one) { return one.changing.empty(); });
    if (!context.order.allowsWider)
        replaceWiderGuards(context, checked);
    return checked;
}

} // namespace crosshatch
