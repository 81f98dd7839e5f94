#include "models/domain/text.h"
#include "models/patch/actions/actions.h"
#include "models/patch/actions/reach.h"
#include "models/patch/actions/targets.h"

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
    std::string firstObjection;
    /// The choice and attempt of the first edit whose only fault was to hide more than was
    /// selected, in a way that a user may want if nothing else helps.
    std::optional<std::pair<std::size_t, std::size_t>> lastResort;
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
    return effect == Effect::Omit    ? Outcome::Absent
           : effect == Effect::XFail ? Outcome::XFail
                                     : Outcome::Skip;
}

/// Whether the edit changes a result that was not selected.
bool hides(PatchContext& context, const Silencing& silencing, const StoredCell& storedCell,
           const Coverage& coverage)
{
    const Outcome outcome = storedCell.outcome();
    if (coverage.after <= coverage.before || outcome == Outcome::Absent
        || (outcome == Outcome::Skip && coverage.effect != Effect::Omit)
        || (outcome == Outcome::XFail && coverage.effect == Effect::XFail))
        return false;
    if (coverage.after == Truth::Yes || !silencing.draft.hasRunTimeCondition)
        return true;
    // What the reader cannot decide was written to hold for the targets.
    const Target other = targetOf(context, storedCell).target;
    return std::ranges::any_of(silencing.targets, [&](const Target* target) {
        const bool sharesDef =
            other.test && target->test
            && SiteKey(other.test->function->location) == SiteKey(target->test->function->location);
        const bool isSameTest = other.nodeId == target->nodeId
                                || (sharesDef && target->attempt == 0
                                    && (target->coversDevice || other.name == target->name));
        return other.device == target->device && flagsHold(target->flags, other.column)
               && (!silencing.draft.asksForTest || isSameTest);
    });
}

/// Whether a result is of the same test and device as a target, in another column or run.
bool isTwinOfAny(PatchContext& context, const Targets& targets, const StoredCell& storedCell)
{
    return std::ranges::any_of(targets, [&](const Target* target) {
        return storedCell.matrix->reported(storedCell.at).nodeId() == target->nodeId
               && targetOf(context, storedCell).target.device == target->device;
    });
}

class SilencingPlanner {
public:
    SilencingPlanner(PatchContext& context, Effect effect)
        : m_context(context),
          m_effect(effect),
          m_choices(choicesFor(context.order, effect)),
          m_cells(targetsToSilence(context, effect))
    {
        markCoverage(context, m_cells);
        for (CellTarget& cell : m_cells) {
            m_selected.insert(cell.at);
            m_searches.emplace(&cell.target, Search{cell});
        }
    }

    /// Drafts for all cells, checks the drafts together, and drafts again until none is refused.
    std::vector<CheckedDraft> plan()
    {
        for (;;) {
            const auto silencings = writeAll();
            if (returnToLastResorts())
                continue;
            std::vector<const Draft*> drafts;
            std::ranges::transform(silencings, std::back_inserter(drafts),
                                   [](const Silencing& one) { return &one.draft; });
            auto reaches = reachOfDrafts(m_context, drafts, m_selected);
            std::vector<CheckedDraft> checked;
            for (std::size_t at = 0; at < silencings.size(); ++at) {
                if (auto one = check(silencings[at], reaches[at]))
                    checked.push_back(std::move(*one));
            }
            if (checked.size() == silencings.size()) {
                warnOfShortfalls();
                return checked;
            }
        }
    }

private:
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
        const bool hidesOnlyTwins = std::ranges::all_of(checked.alsoHidden, [&](const auto& one) {
            return isTwinOfAny(m_context, silencing.targets, one);
        });
        const auto least = silencing.draft.hasRunTimeCondition ? Truth::Unknown : Truth::Yes;
        for (const Target* target : silencing.targets) {
            Search& search = m_searches.at(target);
            const Coverage& own = reach[{&m_context.matrix, search.cell.at}];
            const bool covers = own.after >= least && actsInTime(own.stage, *target);
            if (covers && (checked.alsoHidden.empty() || search.acceptsMore)) {
                checked.changing.push_back({search.cell.at, outcomeUnder(own.effect)});
                continue;
            }
            if (search.firstObjection.empty())
                search.firstObjection =
                    covers ? "the edit would also hide " + checked.alsoHidden.front().label()
                           : "no edit could be shown to cover it";
            if (covers && !search.lastResort
                && (hidesOnlyTwins || m_choices[search.choice].style->isCoarse))
                search.lastResort = {search.choice, target->attempt};
            ++search.cell.target.attempt;
        }
        if (checked.changing.size() < silencing.targets.size())
            return std::nullopt;
        return checked;
    }

    std::string whyLeftOut(const Search& search) const
    {
        const auto& test = search.cell.target.test;
        if (!search.firstObjection.empty())
            return search.firstObjection;
        if (!m_context.order.style.empty() || m_context.order.action == PatchAction::Sync)
            return "the style " + std::string(m_choices.front().style->name)
                   + " does not suit its test, or the repository has no such list for it"
                   + (test ? "" : "; " + search.cell.traceFailure);
        if (!test)
            return search.cell.traceFailure;
        if (const SourceFile& file = *test->function->location.file; !file.inRepository)
            return outsideRepository(file);
        return "it passes elsewhere, and neither its test, its class nor its module has a device "
               "to narrow a skip by";
    }

    std::string whyNoXFail(const Search& search) const
    {
        if (!search.cell.obstacleToXFail.empty())
            return search.cell.obstacleToXFail;
        const Style& style = *m_choices[search.choice].style;
        return style.isCoarse ? "the style " + std::string(style.name) + " has no expected failures"
                              : "no edit can expect its failure alone";
    }

    void warnOfShortfalls()
    {
        for (const auto& [target, search] : m_searches) {
            if (search.choice == m_choices.size())
                m_context.warn(search.cell.at, "left out: " + whyLeftOut(search));
            else if (target->effect != m_effect)
                m_context.warn(search.cell.at, "needs a skip instead: " + whyNoXFail(search));
        }
    }

    PatchContext& m_context;
    Effect m_effect;
    std::vector<StyleChoice> m_choices;
    std::vector<CellTarget> m_cells;
    std::set<CellAddress> m_selected;
    /// In the order of the cells.
    std::map<const Target*, Search> m_searches;
};

} // namespace

std::vector<CheckedDraft> draftSilencing(PatchContext& context, Effect effect)
{
    return SilencingPlanner(context, effect).plan();
}

} // namespace crosshatch
