#include "models/domain/text.h"
#include "models/patch/actions/actions.h"
#include "models/patch/actions/reach.h"
#include "models/patch/actions/targets.h"

#include <algorithm>

namespace crosshatch {
namespace {

struct Way {
    const Style* style = nullptr;
    Effect effect = Effect::Skip;
};

/// How far the search for one cell's edit has come.
struct Search {
    CellTarget* cell = nullptr;
    std::size_t way = 0;
    /// The way and attempt of its first edit that hid more, if a user may want that all the same.
    std::optional<std::pair<std::size_t, std::size_t>> lastResort;
    bool acceptsMore = false;
    /// Why its first edit was given up.
    std::string objection;
};

/// Every way to expect a failure comes before any way to skip.
std::vector<Way> waysFor(const PatchOrder& order, Effect effect)
{
    const std::string_view wanted =
        order.action == PatchAction::Sync ? "op-set" : std::string_view(order.style);
    std::vector<Way> ways;
    for (const Effect tried : {Effect::XFail, Effect::Skip}) {
        for (const Style& style : allStyles()) {
            if ((wanted.empty() || wanted == style.name)
                && (tried == Effect::Skip || (effect == Effect::XFail && style.holdsXFail)))
                ways.push_back({&style, tried});
        }
    }
    return ways;
}

class SilencingPlanner {
public:
    SilencingPlanner(PatchBench& bench, Effect effect)
        : m_bench(bench),
          m_effect(effect),
          m_ways(waysFor(bench.order, effect)),
          m_cells(targetsToSilence(bench, effect))
    {
        markCoverage(bench, m_cells);
        for (CellTarget& cell : m_cells) {
            m_selected.insert(cell.at);
            m_searches[&cell.target].cell = &cell;
        }
    }

    std::vector<CheckedDraft> plan()
    {
        for (;;) {
            auto silencings = writeAll();
            std::vector<const Draft*> drafts;
            drafts.reserve(silencings.size());
            for (const Silencing& silencing : silencings)
                drafts.push_back(&silencing.draft);
            const auto reaches = reachOfDrafts(m_bench, drafts, m_selected);
            std::vector<CheckedDraft> checked;
            for (std::size_t at = 0; at < silencings.size(); ++at) {
                if (auto passed = check(silencings[at], reaches[at]))
                    checked.push_back(std::move(*passed));
            }
            if (checked.size() == silencings.size()) {
                warnOfShortfalls();
                return checked;
            }
        }
    }

private:
    /// Gives each cell the first way, from its own on, that writes something for it.
    std::vector<Silencing> writeAll()
    {
        std::vector<Silencing> all;
        for (std::size_t way = 0; way < m_ways.size(); ++way) {
            throwIfStopped(m_bench.stop);
            Targets targets;
            for (auto& [target, search] : m_searches) {
                if (search.way != way)
                    continue;
                search.cell->target.effect = m_ways[way].effect;
                if (m_ways[way].effect == Effect::Skip || search.cell->obstacleToXFail.empty())
                    targets.push_back(target);
            }
            std::set<const Target*> written;
            for (Silencing& silencing :
                 targets.empty() ? std::vector<Silencing>()
                                 : m_ways[way].style->write(targets, m_bench.styleContext())) {
                written.insert(silencing.targets.begin(), silencing.targets.end());
                if (m_ways[way].effect != m_effect)
                    silencing.draft.key += " instead";
                all.push_back(std::move(silencing));
            }
            for (auto& [target, search] : m_searches) {
                if (search.way == way && !written.contains(target)) {
                    ++search.way;
                    search.cell->target.attempt = 0;
                }
            }
        }
        return resortToWiderEdits() ? writeAll() : all;
    }

    bool resortToWiderEdits()
    {
        bool any = false;
        for (auto& [target, search] : m_searches) {
            if (search.way == m_ways.size() && search.lastResort && !search.acceptsMore) {
                std::tie(search.way, search.cell->target.attempt) = *search.lastResort;
                search.acceptsMore = any = true;
            }
        }
        return any;
    }

    bool isTwin(const Target& target, const Witness& witness) const
    {
        return witness.matrix->reported(witness.at).nodeId() == target.nodeId
               && targetOf(m_bench, witness).target.device == target.device;
    }

    /// Whether the edit changes that result, which was not selected.
    bool hides(const Silencing& silencing, const Witness& witness, const Coverage& coverage) const
    {
        const Outcome outcome = witness.outcome();
        if (coverage.after <= coverage.before || outcome == Outcome::Absent
            || (witness.matrix == &m_bench.matrix && m_selected.contains(witness.at))
            || (outcome == Outcome::Skip && coverage.effect != Effect::Omit)
            || (outcome == Outcome::XFail && coverage.effect == Effect::XFail))
            return false;
        if (coverage.after == Truth::Yes || !silencing.draft.hasRunTimeCondition)
            return true;
        // What the reader cannot decide was written to hold for the targets.
        const Target other = targetOf(m_bench, witness).target;
        return std::ranges::any_of(silencing.targets, [&](const Target* target) {
            const bool sharesDef = other.test && target->test
                                   && SiteKey(other.test->function->location)
                                          == SiteKey(target->test->function->location);
            const bool isSameTest = other.nodeId == target->nodeId
                                    || (sharesDef && target->attempt == 0
                                        && (target->coversDevice || other.name == target->name));
            return other.device == target->device && flagsHold(target->flags, other.column)
                   && (!silencing.draft.asksForTest || isSameTest);
        });
    }

    /// If the edit fails, moves those of its targets on that it fails for.
    std::optional<CheckedDraft> check(const Silencing& silencing, const Reach& reach)
    {
        CheckedDraft checked{silencing.draft};
        for (const auto& [witness, coverage] : reach) {
            if (hides(silencing, witness, coverage))
                checked.alsoHidden.push_back(witness);
        }
        const auto least = silencing.draft.hasRunTimeCondition ? Truth::Unknown : Truth::Yes;
        const bool hidesOnlyTwins =
            std::ranges::all_of(checked.alsoHidden, [&](const Witness& witness) {
                return std::ranges::any_of(silencing.targets, [&](const Target* target) {
                    return isTwin(*target, witness);
                });
            });
        for (const Target* target : silencing.targets) {
            Search& search = m_searches.at(target);
            const auto found = reach.find({&m_bench.matrix, search.cell->at});
            const bool covers = found != reach.end() && found->second.after >= least
                                && actsInTime(found->second.stage, *target);
            if (covers && (checked.alsoHidden.empty() || search.acceptsMore)) {
                checked.changing.push_back(
                    {search.cell->at, found->second.effect == Effect::Omit    ? Outcome::Absent
                                      : found->second.effect == Effect::XFail ? Outcome::XFail
                                                                              : Outcome::Skip});
                continue;
            }
            if (covers && !search.lastResort
                && (hidesOnlyTwins || m_ways[search.way].style->isCoarse))
                search.lastResort = {search.way, target->attempt};
            if (search.objection.empty())
                search.objection =
                    covers ? "the edit would also hide " + checked.alsoHidden.front().label()
                           : "no edit could be shown to cover it";
            ++search.cell->target.attempt;
        }
        return checked.changing.size() == silencing.targets.size()
                   ? std::optional(std::move(checked))
                   : std::nullopt;
    }

    std::string whyLeftOut(const Search& search) const
    {
        const auto& test = search.cell->target.test;
        if (!search.objection.empty())
            return search.objection;
        if (!m_bench.order.style.empty() || m_bench.order.action == PatchAction::Sync)
            return "the style " + std::string(m_ways.front().style->name)
                   + " does not suit its test, or the repository has no such list for it"
                   + (test ? "" : "; " + search.cell->traceFailure);
        if (!test)
            return search.cell->traceFailure;
        if (const SourceFile& file = *test->function->location.file; !file.inRepository)
            return outsideRepository(file);
        return "it passes elsewhere, and neither its test, its class nor its module has a device "
               "to narrow a skip by";
    }

    void warnOfShortfalls()
    {
        for (const auto& [target, search] : m_searches) {
            const auto& obstacle = search.cell->obstacleToXFail;
            if (search.way == m_ways.size())
                m_bench.warn(search.cell->at, "left out: " + whyLeftOut(search));
            else if (target->effect != m_effect)
                m_bench.warn(search.cell->at,
                             "needs a skip instead: "
                                 + (!obstacle.empty() ? obstacle
                                    : m_ways[search.way].style->isCoarse
                                        ? "the style " + std::string(m_ways[search.way].style->name)
                                              + " has no expected failures"
                                        : "no edit can expect its failure alone"));
        }
    }

    PatchBench& m_bench;
    Effect m_effect;
    std::vector<Way> m_ways;
    std::vector<CellTarget> m_cells;
    std::set<CellAddress> m_selected;
    /// In the order of the cells.
    std::map<const Target*, Search> m_searches;
};

} // namespace

std::vector<CheckedDraft> draftSilencing(PatchBench& bench, Effect effect)
{
    return SilencingPlanner(bench, effect).plan();
}

} // namespace crosshatch
