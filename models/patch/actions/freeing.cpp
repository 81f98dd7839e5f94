#include "models/patch/actions/actions.h"
#include "models/patch/actions/chosen_sites.h"
#include "models/patch/actions/reach.h"
#include "models/patch/actions/targets.h"
#include "models/patch/narrowing.h"
#include "models/suite/source_reader.h"

#include <algorithm>
#include <deque>

namespace crosshatch {
namespace {

/// The search for the edit of one site.
struct SitePlan {
    ChosenSite chosen;
    Freeing freeing;
    std::vector<StoredCell> kept;
    /// The first is being tried.
    std::deque<Draft> drafts;
};

/// Whether the result would be another without the site.
bool dependsOn(const SitePlan& plan, Outcome outcome, Truth applies)
{
    const Effect effect = plan.freeing.site.gate.effect;
    if (effect == Effect::SwallowedFailure)
        return isGreen(outcome) || outcome == Outcome::XFail || outcome == Outcome::XPass;
    if (effect == Effect::XFail)
        return outcome == Outcome::XFail || outcome == Outcome::XPass
               || (plan.freeing.list && outcome == Outcome::Skip);
    // A run may leave a list aside, to see what still fails.
    return outcome == Outcome::Skip
           || (plan.freeing.list && applies == Truth::Yes && outcome != Outcome::Pass
               && (outcome != Outcome::Absent || effect == Effect::Omit));
}

std::string reasonGiven(const SkipSite& site, const PatchOrder& order, const std::string& column)
{
    const ReasonPattern& reason = site.gate.reason;
    const auto isStock = [&](const Editing* one) {
        return !one->stockReason.empty() && reason.text() == one->stockReason;
    };
    const auto given = reason.isExact() && std::ranges::none_of(allEditing(), isStock)
                           ? reason.text()
                           : commentOf(site.location);
    return given.empty() ? reasonOf(order, "Fails on " + column) : given;
}

class FreeingPlanner {
public:
    explicit FreeingPlanner(PatchContext& context) : m_context(context)
    {
        for (auto& [key, chosen] : chooseSites(context)) {
            m_cells.insert(chosen.cells.begin(), chosen.cells.end());
            SitePlan& plan = m_plans.emplace_back(SitePlan{
                chosen,
                {chosen.site, listHolding(chosen.site, context.index->lists(context.stop))}});
            for (const CellAddress at : chosen.cells)
                plan.freeing.freed.push_back(targetOf(context, {&context.matrix, at}).target);
            plan.drafts.push_back(markOf(plan.freeing));
        }
    }

    std::vector<CheckedDraft> plan()
    {
        auto reaches = reachOfFirstDrafts();
        for (std::size_t at = 0; at < m_plans.size(); ++at)
            listDrafts(m_plans[at], reaches[at]);
        for (bool allHold = false; !allHold;) {
            dropExhaustedPlans();
            reaches = reachOfFirstDrafts();
            allHold = true;
            for (std::size_t at = 0; at < m_plans.size(); ++at) {
                if (!holds(m_plans[at], reaches[at])) {
                    m_plans[at].drafts.pop_front();
                    allHold = false;
                }
            }
        }
        return finish();
    }

private:
    std::vector<Reach> reachOfFirstDrafts()
    {
        std::vector<const Draft*> drafts;
        drafts.reserve(m_plans.size());
        for (const SitePlan& plan : m_plans)
            drafts.push_back(&plan.drafts.front());
        return reachOfDrafts(m_context, drafts, m_cells);
    }

    void listDrafts(SitePlan& plan, const Reach& reach)
    {
        const SkipSite& site = plan.freeing.site;
        std::vector<CellTarget> kept;
        for (const auto& [storedCell, coverage] : reach) {
            const bool isOwn = storedCell.matrix == &m_context.matrix;
            if (coverage.before == Truth::No || !storedCell.isLatest
                || (isOwn && plan.chosen.cells.contains(storedCell.at))
                || !dependsOn(plan, storedCell.outcome(), coverage.before))
                continue;
            // Such a site cannot be narrowed, and a cell that is being freed has no need of it.
            if (isOwn && m_cells.contains(storedCell.at)
                && otherLanguageOf(site.location.file->path))
                continue;
            if (plan.chosen.goesWhole) {
                if (isOwn)
                    plan.chosen.cells.insert(storedCell.at);
                continue;
            }
            plan.kept.push_back(storedCell);
            Target& target = kept.emplace_back(targetOf(m_context, storedCell)).target;
            target.effect = site.gate.effect == Effect::Skip || site.gate.effect == Effect::Omit
                                ? Effect::Skip
                                : Effect::XFail;
            target.reason = reasonGiven(site, m_context.order, target.column);
        }
        if (std::ranges::all_of(
                plan.kept, [&](const StoredCell& one) { return one.matrix == &m_context.matrix; })
            && !kept.empty())
            markCoverage(m_context, kept);
        for (CellTarget& cell : kept)
            plan.freeing.kept.push_back(std::move(cell.target));

        plan.drafts.clear();
        if (auto removal = kept.empty() ? removalOf(plan.freeing, m_context.syntax) : std::nullopt)
            plan.drafts.push_back(std::move(*removal));
        else
            std::ranges::move(narrowingsOf(plan.freeing, m_context.styleContext()),
                              std::back_inserter(plan.drafts));
    }

    void dropExhaustedPlans()
    {
        std::erase_if(m_plans, [&](const SitePlan& plan) {
            const auto why =
                plan.kept.empty()
                    ? "it cannot be taken out of the code around it"
                    : "it cannot be narrowed, and " + plan.kept.front().label() + " still needs it";
            if (plan.drafts.empty())
                m_context.warnings.push_back(
                    {plan.freeing.site.location.place(), "left out: " + why});
            return plan.drafts.empty();
        });
    }

    bool holds(const SitePlan& plan, Reach& reach) const
    {
        const auto isFree = [&](CellAddress at) {
            const Coverage coverage = reach[{&m_context.matrix, at}];
            const bool isToldApart =
                plan.drafts.front().asksForDevice
                && !plan.freeing.keepsAnyOn(
                    targetOf(m_context, {&m_context.matrix, at}).target.device);
            return coverage.after <= (isToldApart ? Truth::Unknown : Truth::No)
                   && (coverage.before != Truth::No || plan.chosen.goesWhole);
        };
        const auto isKept = [&](const StoredCell& storedCell) {
            const Coverage coverage = reach[storedCell];
            return coverage.after
                   >= (plan.drafts.front().hasRunTimeCondition ? Truth::Unknown : coverage.before);
        };
        return std::ranges::all_of(plan.chosen.cells, isFree)
               && std::ranges::all_of(plan.kept, isKept)
               && std::ranges::none_of(reach, [](const auto& one) {
                      return one.second.before == Truth::No && one.second.after != Truth::No;
                  });
    }

    /// Warns of the first site that stays and may act on the cell. True if it surely does.
    bool staysSilenced(CellAddress at, const std::set<SiteKey>& going)
    {
        const Outcome outcome = m_context.matrix.after(at).outcome;
        const Trace trace =
            traceRecordedCell(*m_context.index, m_context.matrix, at, m_context.stop);
        std::optional<ApplicableSite> next;
        for (const ApplicableSite& other : sitesOf(trace)) {
            // A test that ran has shown that no skip applies to it.
            const Effect effect = other.site->gate.effect;
            const bool isRuledOut =
                outcome != Outcome::Absent
                && (effect == Effect::Omit || (effect == Effect::Skip && outcome != Outcome::Skip));
            if (!going.contains(SiteKey(other.site->location)) && !isRuledOut
                && (!next || other.applies > next->applies))
                next = other;
        }
        if (!next)
            return false;
        const bool skips =
            next->site->gate.effect == Effect::Skip || next->site->gate.effect == Effect::Omit;
        m_context.warn(at,
                       std::string(next->applies == Truth::Yes ? "will" : "may")
                           + (skips ? " still be skipped by " : " still be expected to fail by ")
                           + next->site->location.place());
        return next->applies == Truth::Yes && (skips || outcome != Outcome::Skip);
    }

    std::vector<CheckedDraft> finish()
    {
        std::map<CellAddress, std::set<SiteKey>> going;
        for (const SitePlan& plan : m_plans) {
            for (const CellAddress at : plan.chosen.cells) {
                auto& sites = going[at];
                if (!m_context.order.dropped.contains(plan.drafts.front().key))
                    sites.emplace(plan.freeing.site.location);
            }
        }
        std::set<CellAddress> staying;
        for (const auto& [at, sites] : going) {
            if (!sites.empty() && staysSilenced(at, sites))
                staying.insert(at);
        }
        std::vector<CheckedDraft> checked;
        for (SitePlan& plan : m_plans) {
            CheckedDraft& one = checked.emplace_back(CheckedDraft{std::move(plan.drafts.front())});
            for (const CellAddress at : plan.chosen.cells) {
                const Outcome now = m_context.matrix.after(at).outcome;
                const bool fails =
                    now == Outcome::XFail
                    || (now == Outcome::Pass
                        && plan.freeing.site.gate.effect == Effect::SwallowedFailure);
                if (!staying.contains(at))
                    one.changing.push_back({at, fails ? Outcome::Fail
                                                : now == Outcome::XPass || now == Outcome::Pass
                                                    ? std::optional(Outcome::Pass)
                                                    : std::nullopt});
            }
        }
        return checked;
    }

    PatchContext& m_context;
    std::vector<SitePlan> m_plans;
    std::set<CellAddress> m_cells;
};

} // namespace

std::vector<CheckedDraft> draftFreeing(PatchContext& context)
{
    return FreeingPlanner(context).plan();
}

} // namespace crosshatch
