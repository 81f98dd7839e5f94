#include "models/domain/text.h"
#include "models/patch/actions/actions.h"
#include "models/patch/actions/chosen_sites.h"
#include "models/patch/actions/kinship.h"
#include "models/patch/actions/reach.h"
#include "models/patch/actions/unseen_cases.h"
#include "models/patch/narrowing.h"
#include "models/suite/source_reader.h"

#include <algorithm>
#include <array>
#include <deque>

namespace crosshatch {
namespace {

/// The search for the edit of one site.
struct SitePlan {
    ChosenSite chosen;
    Freeing freeing;
    /// The stored results and unseen cases that it covers, and that were not selected.
    std::vector<StoredCell> kept;
    /// Those that it covers in classes whose names are not known.
    std::optional<StoredCell> unnamedKin;
    /// Those that lose it all the same.
    std::vector<StoredCell> alsoFreed;
    /// Those on devices that nothing names, if the order does not spare such devices.
    std::vector<StoredCell> onUnknownDevices;
    /// It cannot be narrowed, so all that is left to try is to remove it.
    bool isLastTry = false;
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

bool isForOneTest(const SkipSite& site, const GeneratedTest& test)
{
    return std::ranges::all_of(std::array{fact::function, fact::templateClass}, [&](auto name) {
        Facts other = test.facts;
        other[name] += " other";
        return site.gate.condition.evaluate(other) == Truth::No;
    });
}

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
        auto reaches = reachOfFirstDrafts();
        const SeenCases seen(m_context, m_cells);
        m_isCleanUp =
            m_context.wantsOnlyStale() && seen.columns().size() > 1 && m_context.selectsWholeRun();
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
            listDrafts(plan, reaches[at], seen);
        }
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
        return finish(reaches);
    }

private:
    std::vector<Reach> reachOfFirstDrafts()
    {
        std::vector<const Draft*> drafts;
        drafts.reserve(m_plans.size());
        for (const SitePlan& plan : m_plans)
            drafts.push_back(&plan.drafts.front());
        return reachOfDrafts(m_context, drafts, m_cells, m_unseen);
    }

    /// Adds the unseen cases that the site covers to `kept`. Returns those beside them.
    std::vector<CellTarget> addUnseen(SitePlan& plan, const SeenCases& seen,
                                      std::vector<CellTarget>& kept)
    {
        const SkipSite& site = plan.freeing.site;
        const std::size_t mostListed = kept.size() + 256;
        UnseenCases finder(m_context, seen, &site);
        std::vector<CellTarget> uncovered;
        const auto addBeside = [&](const Target& target) {
            for (CellTarget& other : finder.beside(target)) {
                const auto sites =
                    sitesOf(traceStored(*m_context.index, other.result, m_context.stop));
                const bool isCovered = std::ranges::any_of(sites, [&](const ApplicableSite& one) {
                    return SiteKey(one.site->location) == SiteKey(site.location)
                           && one.site->gate.effect == site.gate.effect;
                });
                // The reach of an entry for an operator is looked for among all tests.
                if (isCovered || !other.target.isGuess || !site.kind.is(SiteTrait::ForOperator))
                    m_unseen.push_back(other.result);
                (isCovered ? kept : uncovered).push_back(std::move(other));
            }
        };
        std::ranges::for_each(plan.freeing.freed, addBeside);
        for (std::size_t at = 0; at < kept.size(); ++at) {
            if (kept.size() > mostListed) {
                kept.back().target.isGuess = true;
                break;
            }
            if (!kept[at].target.isGuess)
                addBeside(Target(kept[at].target));
        }
        return uncovered;
    }

    std::optional<StoredCell> unnamedKinUnder(const Freeing& freeing)
    {
        const Location& place = freeing.site.location;
        for (const Target& target : freeing.freed) {
            if (target.test && freeing.site.kind.is(SiteTrait::InOperatorEntry)
                && !isForOneTest(freeing.site, *target.test))
                return m_context.keep({.column = target.column,
                                       .standsFor = "the other tests of the operator "
                                                    + std::string(target.test->factOr(fact::op))});
        }
        if (freeing.list || freeing.site.kind.is(SiteTrait::ForOperator))
            return std::nullopt;
        for (const Target& target : freeing.freed) {
            UnnamedKin kin = target.sharesDef ? unnamedKinOf(m_context, target) : UnnamedKin();
            if (!kin.ofDef.empty() && isOnDef(target, *place.file, place.begin, m_context.syntax))
                kin.ofClass = kin.ofDef;
            if (!kin.ofClass.empty())
                return m_context.keep({.column = target.column, .standsFor = kin.ofClass});
        }
        return std::nullopt;
    }

    bool isNeededBy(const SitePlan& plan, const StoredCell& cell, Truth applies)
    {
        // A decorator that swallows one device's failure may also skip the test in some mode.
        if (const Gate& gate = plan.freeing.site.gate; gate.effect == Effect::SwallowedFailure) {
            const auto test = targetOf(m_context, cell).target.test;
            if (test && gate.condition.evaluate(test->facts) == Truth::No)
                return applies == Truth::Yes && cell.outcome() == Outcome::Skip;
        }
        return dependsOn(plan, cell.outcome(), applies);
    }

    void listDrafts(SitePlan& plan, const Reach& reach, const SeenCases& seen)
    {
        const SkipSite& site = plan.freeing.site;
        std::vector<CellTarget> kept;
        for (const auto& [storedCell, coverage] : reach) {
            const bool isOwn = storedCell.matrix == &m_context.matrix;
            if (coverage.before == Truth::No || !storedCell.isLatest
                || (isOwn && plan.chosen.cells.contains(storedCell.at))
                || !isNeededBy(plan, storedCell, coverage.before))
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
            kept.push_back(targetOf(m_context, storedCell));
        }
        std::vector<CellTarget> uncovered;
        if (!plan.chosen.goesWhole && !plan.freeing.isShared) {
            uncovered = addUnseen(plan, seen, kept);
            plan.unnamedKin = unnamedKinUnder(plan.freeing);
        }
        std::erase_if(kept, [&](const CellTarget& cell) {
            const bool isOutOfScope = m_isCleanUp && isOnUnknownDevice(cell.result);
            const bool isLetGo =
                isOutOfScope || (cell.result.unseen && m_context.order.allowsWider);
            if (isLetGo)
                (isOutOfScope ? plan.onUnknownDevices : plan.alsoFreed).push_back(cell.result);
            return isLetGo;
        });
        for (CellTarget& cell : kept) {
            Target& target = cell.target;
            markKinship(m_context, target);
            target.effect = site.gate.effect == Effect::Skip || site.gate.effect == Effect::Omit
                                ? Effect::Skip
                                : Effect::XFail;
            target.mayPass = !contains(site.location.text(), "strict=True");
            target.reason = reasonGiven(site, m_context.order, target.column);
        }
        markCoverage(kept, seen, uncovered);
        for (CellTarget& cell : kept) {
            plan.kept.push_back(cell.result);
            plan.freeing.kept.push_back(std::move(cell.target));
        }

        plan.drafts.clear();
        if (auto removal = kept.empty() && !mustSpareKin(plan)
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
        const bool skips =
            next->site->gate.effect == Effect::Skip || next->site->gate.effect == Effect::Omit;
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
            const auto staysCovered = [&](const StoredCell& one) {
                return reaches[at][one].after != Truth::No;
            };
            std::erase_if(plan.alsoFreed, staysCovered);
            std::erase_if(plan.onUnknownDevices, staysCovered);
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
            std::ranges::copy(plan.onUnknownDevices, std::back_inserter(one.alsoHidden));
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
    std::vector<StoredCell> m_unseen;
    /// All that is stale in a run of several devices is asked for, so those devices decide.
    bool m_isCleanUp = false;
};

} // namespace

std::vector<CheckedDraft> draftFreeing(PatchContext& context)
{
    return FreeingPlanner(context).plan();
}

} // namespace crosshatch
