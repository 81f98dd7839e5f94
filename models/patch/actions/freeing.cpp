#include "models/patch/actions/actions.h"
#include "models/patch/actions/kept_cases.h"
#include "models/patch/narrowing.h"

#include <algorithm>
#include <tuple>

namespace crosshatch {
namespace {

/// The collection or the definition that a site of Python stands in.
const python::Node* holderOf(const SkipSite& site, SyntaxTrees& syntax)
{
    const NodePath path =
        site.location.file->path.ends_with(".py") && !site.kind.is(SiteTrait::HoldsValues)
            ? syntax.pathTo(site.location)
            : NodePath();
    return path.size() < 2 ? nullptr : path.end()[-2];
}

class FreeingPlanner {
public:
    explicit FreeingPlanner(PatchContext& context) : m_context(context)
    {
        const auto all = chooseSites(context);
        const auto lists =
            all.empty() ? ListsOfSites() : ListsOfSites(context.index->lists(context.stop));
        for (const auto& [key, chosen] : all) {
            m_cells.insert(chosen.cells.begin(), chosen.cells.end());
            SitePlan& plan =
                m_plans.emplace_back(SitePlan{chosen, {chosen.site, lists.holding(chosen.site)}});
            for (const CellAddress at : chosen.cells)
                plan.freeing.freed.push_back(targetToEdit(context, {&context.matrix, at}).target);
            plan.freeing.isShared = !chosen.sharing.empty();
            plan.drafts.push_back(markOf(plan.freeing));
        }
    }

    std::vector<CheckedDraft> plan()
    {
        auto reaches = reachOfFirstDrafts({});
        KeptCases keptCases(m_context, m_cells);
        std::set<std::tuple<const python::Node*, std::string, std::set<CellAddress>>> firsts;
        for (std::size_t at = 0; at < m_plans.size(); ++at) {
            SitePlan& plan = m_plans[at];
            // Of equal entries in one place, the first is narrowed and the others go.
            if (const python::Node* holder = holderOf(plan.chosen.site, m_context.syntax);
                holder && !plan.freeing.isShared
                && !firsts.emplace(holder, duplicateKey(plan.chosen.site), plan.chosen.cells)
                        .second) {
                plan.drafts.clear();
                if (auto removal = removalOf(plan.freeing, m_context.syntax)) {
                    plan.drafts.push_back(std::move(*removal));
                    continue;
                }
            }
            keptCases.addTo(plan, reaches[at]);
            listDrafts(plan);
        }
        for (bool allHold = false; !allHold;) {
            dropExhaustedPlans();
            reaches = reachOfFirstDrafts(keptCases.unseen());
            allHold = true;
            for (std::size_t at = 0; at < m_plans.size(); ++at) {
                if (!holds(m_plans[at], reaches[at])) {
                    m_plans[at].drafts.pop_front();
                    allHold = false;
                }
            }
        }
        return finish(reaches);
    }

private:
    std::vector<Reach> reachOfFirstDrafts(std::span<const StoredCell> unseen)
    {
        std::vector<const Draft*> drafts;
        drafts.reserve(m_plans.size());
        for (const SitePlan& plan : m_plans)
            drafts.push_back(&plan.drafts.front());
        return reachOfDrafts(m_context, drafts, m_cells, unseen);
    }

    void listDrafts(SitePlan& plan) const
    {
        plan.drafts.clear();
        if (auto removal = plan.kept.empty() && !mustSpareKin(plan)
                               ? removalOf(plan.freeing, m_context.syntax)
                               : std::nullopt)
            plan.drafts.push_back(std::move(*removal));
        else
            std::ranges::move(narrowingsOf(plan.freeing, m_context.styleContext()),
                              std::back_inserter(plan.drafts));
    }

    bool mustSpareKin(const SitePlan& plan) const
    {
        return plan.freeing.isShared
               || (plan.unnamedKin && !m_context.order.allowsWider && !plan.isLastTry);
    }

    void dropExhaustedPlans()
    {
        std::erase_if(m_plans, [&](const SitePlan& plan) {
            const bool stays = plan.drafts.empty() && plan.freeing.isShared;
            if (stays)
                leaveOutShared(m_context, plan.chosen);
            return stays;
        });
        for (SitePlan& plan : m_plans) {
            if (!plan.drafts.empty() || plan.isLastTry || (plan.kept.empty() && !plan.unnamedKin))
                continue;
            plan.isLastTry = true;
            plan.alsoFreed.insert(plan.alsoFreed.begin(), plan.kept.begin(), plan.kept.end());
            plan.kept.clear();
            plan.freeing.kept.clear();
            if (auto removal = removalOf(plan.freeing, m_context.syntax))
                plan.drafts.push_back(std::move(*removal));
        }
        std::erase_if(m_plans, [&](const SitePlan& plan) {
            if (!plan.drafts.empty())
                return false;
            const auto place = plan.freeing.site.location.place();
            const std::string why = " cannot be taken out of the code around it";
            m_context.sitesLeftOut += plan.chosen.goesWhole ? 1 : 0;
            if (plan.chosen.goesWhole)
                m_context.warnings.push_back({place, "left out: it" + why});
            const auto ofCell = ("left out: " + place).append(why);
            for (const CellAddress at :
                 plan.chosen.goesWhole ? std::set<CellAddress>() : plan.chosen.cells)
                m_context.warn(at, ofCell);
            return true;
        });
    }

    /// A condition that no reader can decide does not show that it tells apart the classes and the
    /// columns that have one test, so the draft must say that it asks for them.
    bool sparesNamesakes(const SitePlan& plan) const
    {
        const Draft& draft = plan.drafts.front();
        if (mustSpareKin(plan) && !draft.asksForClass)
            return false;
        if (!draft.asksForTest)
            return true;
        std::multimap<std::string_view, const Target*> freed;
        for (const Target& target : plan.freeing.freed)
            freed.emplace(target.name, &target);
        return std::ranges::none_of(plan.freeing.kept, [&](const Target& kept) {
            const auto [first, last] = freed.equal_range(kept.name);
            return std::any_of(first, last, [&](const auto& one) {
                const Target& other = *one.second;
                return other.nodeId == kept.nodeId
                           ? other.device == kept.device || !draft.asksForDevice
                           : !draft.asksForClass;
            });
        });
    }

    bool holds(const SitePlan& plan, Reach& reach) const
    {
        const auto isFree = [&](CellAddress at) {
            const Coverage coverage = reach[{&m_context.matrix, at}];
            const bool isToldApart =
                plan.drafts.front().asksForTest
                || (plan.drafts.front().asksForDevice
                    && !plan.freeing.keepsAnyOn(
                        targetOf(m_context, {&m_context.matrix, at}).target.device));
            return coverage.after <= (isToldApart ? Truth::Unknown : Truth::No)
                   && (coverage.before != Truth::No || plan.chosen.goesWhole);
        };
        const auto isKept = [&](const StoredCell& storedCell) {
            const Coverage coverage = reach[storedCell];
            const bool turnsToPass = coverage.effect == Effect::SwallowedFailure
                                     && plan.freeing.site.gate.effect != coverage.effect;
            return !turnsToPass
                   && coverage.after >= (plan.drafts.front().hasRunTimeCondition ? Truth::Unknown
                                                                                 : coverage.before);
        };
        // The reader may be less sure of a rewritten condition than of the one that it replaces.
        const Truth harmless = plan.drafts.front().asksForTest ? Truth::Unknown : Truth::No;
        return sparesNamesakes(plan) && std::ranges::all_of(plan.chosen.cells, isFree)
               && std::ranges::all_of(plan.kept, isKept)
               && std::ranges::none_of(reach, [&](const auto& one) {
                      return one.second.before == Truth::No && one.second.after > harmless;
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
        const bool skips = keepsFromRunning(next->site->gate.effect);
        m_context.warn(at,
                       std::string(next->applies == Truth::Yes ? "will" : "may")
                           + (skips ? " still be skipped by " : " still be expected to fail by ")
                           + next->site->location.place());
        return next->applies == Truth::Yes && (skips || outcome != Outcome::Skip);
    }

    std::vector<CheckedDraft> finish(std::vector<Reach>& reaches)
    {
        for (std::size_t at = 0; at < m_plans.size(); ++at) {
            SitePlan& plan = m_plans[at];
            std::erase_if(plan.alsoFreed, [&](const StoredCell& one) {
                return reaches[at][one].after != Truth::No;
            });
            if (plan.unnamedKin && !plan.drafts.front().asksForClass)
                plan.alsoFreed.push_back(*plan.unnamedKin);
        }
        std::erase_if(m_plans, [&](const SitePlan& plan) {
            CheckedDraft checked{
                .draft = plan.drafts.front(), .alsoHidden = plan.alsoFreed, .isFreeing = true};
            for (const CellAddress at : plan.chosen.cells)
                checked.changing.push_back({at});
            return !m_context.admits(checked);
        });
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
            Draft& draft = plan.drafts.front();
            if (draft.caution.empty() && !plan.kept.empty()
                && std::ranges::all_of(plan.kept, &StoredCell::unseen))
                draft.caution =
                    "an entry is narrowed and not removed, since it covers cases that no "
                    "run holds; `patch --allow-wider` removes it";
            CheckedDraft& one = checked.emplace_back(CheckedDraft{
                .draft = std::move(draft), .alsoHidden = plan.alsoFreed, .isFreeing = true});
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
