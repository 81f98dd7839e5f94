#include "models/domain/text.h"
#include "models/patch/actions/actions.h"
#include "models/patch/actions/kinship.h"
#include "models/patch/actions/reach.h"
#include "models/patch/actions/target_coverage.h"
#include "models/patch/actions/unseen_cases.h"
#include "models/suite/backend.h"

#include <algorithm>

namespace crosshatch {
namespace {

struct StyleChoice {
    const Style* style = nullptr;
    Effect effect = Effect::Skip;
};

/// How far the search for one cell's edit has come. It tries each attempt of each choice in turn.
struct Search {
    CellTarget& cell;
    std::size_t choice = 0;
    /// An edit was written for it that did not read as covering it.
    bool wasMissed = false;
    /// The choice and attempt of the narrowest edit whose only fault was to change more than was
    /// selected, and how much more.
    std::optional<std::pair<std::size_t, std::size_t>> lastResort;
    std::size_t excess = 0;
    /// Nothing else helped.
    bool acceptsMore = false;
};

/// Every way to expect a failure comes before any way to skip.
std::vector<StyleChoice> choicesFor(const PatchOrder& order, Effect effect)
{
    const auto isWanted = [&](const Style& style) {
        return order.action == PatchAction::Sync ? style.isForSync
                                                 : order.style.empty() || order.style == style.name;
    };
    std::vector<StyleChoice> choices;
    for (const Effect tried : {Effect::XFail, Effect::Skip}) {
        for (const Style& style : allStyles()) {
            if (style.write && isWanted(style)
                && (tried == Effect::Skip || (effect == Effect::XFail && style.holdsXFail)))
                choices.push_back({&style, tried});
        }
    }
    return choices;
}

Outcome outcomeUnder(Effect effect)
{
    return effect == Effect::Omit               ? Outcome::Absent
           : effect == Effect::SwallowedFailure ? Outcome::Pass
           : effect == Effect::XFail            ? Outcome::XFail
                                                : Outcome::Skip;
}

/// Whether the edit changes a result that was not selected.
bool hides(PatchContext& context, const Silencing& silencing, const StoredCell& storedCell,
           const Coverage& coverage)
{
    const Outcome outcome = storedCell.outcome();
    const Draft& draft = silencing.draft;
    if (coverage.after <= coverage.before || (outcome == Outcome::Absent && !storedCell.unseen)
        || (!draft.backend.empty() && draft.backend != backendOf(storedCell.column()))
        || (outcome == Outcome::Skip && coverage.effect != Effect::Omit)
        || (outcome == Outcome::XFail && coverage.effect == Effect::XFail))
        return false;
    if (coverage.after == Truth::Yes || !draft.hasRunTimeCondition)
        return true;
    // What the reader cannot decide was written to hold for the targets.
    const Target other = targetOf(context, storedCell).target;
    return std::ranges::any_of(silencing.targets, [&](const Target* target) {
        const bool sharesDef =
            other.test && target->test
            && SiteKey(other.test->function->location) == SiteKey(target->test->function->location);
        const bool isSameTest =
            other.nodeId == target->nodeId
            || (sharesDef && target->attempt == 0
                && (target->coversDevice || other.name == target->name)
                && (!draft.asksForClass || other.nameForm.className == target->nameForm.className));
        return other.device == target->device
               && (draft.ignoresFlags || flagsHold(target->flags, other))
               && (!draft.asksForTest || isSameTest);
    });
}

/// The classes with unknown names that the edit reaches too, in words; empty if there are none.
std::string unnamedKinReached(PatchContext& context, const Silencing& silencing)
{
    const Target& target = *silencing.targets.front();
    const Draft& draft = silencing.draft;
    if (!target.sharesDef || draft.asksForClass)
        return "";
    UnnamedKin kin = unnamedKinOf(context, target);
    for (const Edit& edit : draft.edits) {
        if (!kin.ofDef.empty() && isOnDef(target, *edit.file, edit.begin, context.syntax))
            return std::move(kin.ofDef);
        if (!kin.ofClass.empty() && edit.file->path.ends_with(".py"))
            return std::move(kin.ofClass);
    }
    return "";
}

class SilencingPlanner {
public:
    SilencingPlanner(PatchContext& context, Effect effect)
        : m_context(context),
          m_effect(effect),
          m_choices(choicesFor(context.order, effect)),
          m_cells(targetsToSilence(context, effect))
    {
        for (CellTarget& cell : m_cells) {
            m_selected.insert(cell.result.at);
            m_searches.emplace(&cell.target, Search{cell});
        }
        const SeenCases seen(context, m_selected);
        UnseenCases finder(context, seen);
        std::vector<CellTarget> unseen;
        for (const CellTarget& cell : m_cells) {
            // No test of a class runs if its set-up fails.
            if (!cell.target.failedInClassSetUp)
                std::ranges::move(finder.beside(cell.target), std::back_inserter(unseen));
        }
        markCoverage(
            m_cells, seen,
            std::span(unseen).first(context.styleContext().followsSet ? 0 : unseen.size()));
        std::ranges::transform(unseen, std::back_inserter(m_unseen), &CellTarget::result);
    }

    /// Drafts for all cells, checks the drafts together, and drafts again until none is refused.
    std::vector<CheckedDraft> plan()
    {
        for (;;) {
            const auto silencings = writeAll();
            if (returnToLastResorts())
                continue;
            checkNewAmong(silencings);
            std::vector<CheckedDraft> checked;
            for (const Silencing& silencing : silencings) {
                if (const auto known = m_accepted.find(keyOf(silencing)); known != m_accepted.end())
                    checked.push_back(known->second);
            }
            if (checked.size() == silencings.size()) {
                std::erase_if(checked, [&](const auto& one) { return !m_context.admits(one); });
                warnOfShortfalls();
                return checked;
            }
        }
    }

private:
    /// The draft's own, and how far the search for each of its targets has come.
    using Key =
        std::pair<std::string, std::vector<std::tuple<const Target*, std::size_t, std::size_t>>>;

    Key keyOf(const Silencing& silencing) const
    {
        Key key{silencing.draft.key, {}};
        for (const Target* target : silencing.targets)
            key.second.emplace_back(target, m_searches.at(target).choice, target->attempt);
        return key;
    }

    /// Most drafts of a later round were accepted in an earlier one.
    void checkNewAmong(const std::vector<Silencing>& silencings)
    {
        std::vector<const Silencing*> unchecked;
        std::vector<const Draft*> drafts;
        std::set<CellAddress> cells;
        for (const Silencing& silencing : silencings) {
            if (m_accepted.contains(keyOf(silencing)))
                continue;
            unchecked.push_back(&silencing);
            drafts.push_back(&silencing.draft);
            for (const Target* target : silencing.targets)
                cells.insert(m_searches.at(target).cell.result.at);
        }
        auto reaches = reachOfDrafts(m_context, drafts, cells, m_unseen);
        for (std::size_t at = 0; at < unchecked.size(); ++at) {
            if (auto checked = check(*unchecked[at], reaches[at]))
                m_accepted.emplace(keyOf(*unchecked[at]), std::move(*checked));
        }
    }

    /// Gives each cell the first choice, from its own on, that writes something for it.
    std::vector<Silencing> writeAll()
    {
        std::vector<Silencing> all;
        for (std::size_t choice = 0; choice < m_choices.size(); ++choice) {
            throwIfStopped(m_context.stop);
            const auto [style, effect] = m_choices[choice];
            Targets targets;
            std::set<const Target*> unwritten;
            for (auto& [target, search] : m_searches) {
                if (search.choice != choice)
                    continue;
                unwritten.insert(target);
                search.cell.target.effect = effect;
                if ((effect == Effect::Skip || search.cell.obstacleToXFail.empty())
                    && isForLanguageOf(*style, *target))
                    targets.push_back(target);
            }
            for (Silencing& silencing : targets.empty()
                                            ? std::vector<Silencing>()
                                            : style->write(targets, m_context.styleContext())) {
                for (const Target* target : silencing.targets)
                    unwritten.erase(target);
                silencing.draft.key += effect == m_effect ? "" : " instead";
                all.push_back(std::move(silencing));
            }
            for (const Target* target : unwritten) {
                Search& search = m_searches.at(target);
                ++search.choice;
                search.cell.target.attempt = 0;
            }
        }
        return all;
    }

    /// The one step back, for each search that has run out of choices. False if none takes it.
    bool returnToLastResorts()
    {
        bool any = false;
        for (auto& [target, search] : m_searches) {
            if (search.choice == m_choices.size() && search.lastResort && !search.acceptsMore) {
                std::tie(search.choice, search.cell.target.attempt) = *search.lastResort;
                search.acceptsMore = any = true;
            }
        }
        return any;
    }

    /// Nothing if the edit is refused for some of its targets, which go on to their next attempt.
    std::optional<CheckedDraft> check(const Silencing& silencing, Reach& reach)
    {
        CheckedDraft checked{silencing.draft};
        for (const auto& [storedCell, coverage] : reach) {
            const bool isSelected =
                storedCell.matrix == &m_context.matrix && m_selected.contains(storedCell.at);
            if (!isSelected && hides(m_context, silencing, storedCell, coverage))
                checked.alsoHidden.push_back(storedCell);
        }
        if (auto kin = unnamedKinReached(m_context, silencing); !kin.empty())
            checked.alsoHidden.push_back(m_context.keep(
                {.column = silencing.targets.front()->column, .standsFor = std::move(kin)}));
        const auto least = silencing.draft.hasRunTimeCondition ? Truth::Unknown : Truth::Yes;
        for (const Target* target : silencing.targets) {
            Search& search = m_searches.at(target);
            const Coverage& own = reach[search.cell.result];
            const bool covers = own.after >= least && actsInTime(own.stage, *target);
            if (covers && (checked.alsoHidden.empty() || search.acceptsMore)) {
                checked.changing.push_back({search.cell.result.at, outcomeUnder(own.effect)});
                continue;
            }
            search.wasMissed = search.wasMissed || !covers;
            if (covers && (!search.lastResort || checked.alsoHidden.size() < search.excess)) {
                search.lastResort = {search.choice, target->attempt};
                search.excess = checked.alsoHidden.size();
            }
            ++search.cell.target.attempt;
        }
        if (checked.changing.size() < silencing.targets.size())
            return std::nullopt;
        return checked;
    }

    std::string whyLeftOut(const Search& search) const
    {
        const auto& test = search.cell.target.test;
        if (search.wasMissed)
            return "no edit could be shown to cover it";
        if (!m_context.order.style.empty() || m_context.order.action == PatchAction::Sync)
            return "the style " + std::string(m_choices.front().style->name)
                   + " does not suit its test, or the repository has no such list for it"
                   + (test ? "" : "; " + search.cell.traceFailure);
        if (!test)
            return search.cell.traceFailure;
        if (const SourceFile& file = *test->function->location.file; !file.inRepository)
            return outsideRepository(file);
        return "it runs elsewhere too, and neither its test, its class nor its module has a device "
               "to narrow a skip by";
    }

    std::string whyNoXFail(const Search& search) const
    {
        if (!search.cell.obstacleToXFail.empty())
            return search.cell.obstacleToXFail;
        const Style& style = *m_choices[search.choice].style;
        return !style.holdsXFail
                   ? "the style " + std::string(style.name) + " has no expected failures"
                   : "no edit can expect its failure alone";
    }

    void warnOfShortfalls()
    {
        for (const auto& [target, search] : m_searches) {
            if (search.choice == m_choices.size())
                m_context.warn(search.cell.result.at, "left out: " + whyLeftOut(search));
            else if (target->effect != m_effect
                     && (!search.acceptsMore || m_context.order.allowsWider))
                m_context.warn(search.cell.result.at,
                               "needs a skip instead: " + whyNoXFail(search));
        }
    }

    PatchContext& m_context;
    Effect m_effect;
    std::vector<StyleChoice> m_choices;
    std::vector<CellTarget> m_cells;
    std::set<CellAddress> m_selected;
    std::vector<StoredCell> m_unseen;
    /// In the order of the cells.
    std::map<const Target*, Search> m_searches;
    std::map<Key, CheckedDraft> m_accepted;
};

} // namespace

std::vector<CheckedDraft> draftSilencing(PatchContext& context, Effect effect)
{
    return SilencingPlanner(context, effect).plan();
}

} // namespace crosshatch
