#include "models/patch/actions/kept_cases.h"

#include "models/domain/text.h"
#include "models/patch/actions/kinship.h"
#include "models/patch/actions/target_coverage.h"
#include "models/suite/declared_site.h"
#include "models/suite/source_reader.h"

#include <algorithm>
#include <array>

namespace crosshatch {
namespace {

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
    const auto given = reason.isExact() && !isStockReason(reason.text()) ? reason.text()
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

/// One site may have several gates, each of which applies more or less surely.
bool hasGateIn(const Trace& trace, const SkipSite& site, const auto& suits)
{
    return std::ranges::any_of(sitesOf(trace), [&](const ApplicableSite& one) {
        return SiteKey(one.site->location) == SiteKey(site.location) && suits(one);
    });
}

} // namespace

KeptCases::KeptCases(PatchContext& context, const std::set<CellAddress>& cells)
    : m_context(context), m_cells(cells), m_seen(context, cells)
{
}

std::vector<CellTarget> KeptCases::addUnseen(SitePlan& plan, std::vector<CellTarget>& kept)
{
    const SkipSite& site = plan.freeing.site;
    const std::size_t mostListed = kept.size() + 256;
    UnseenCases finder(m_context, m_seen, &site);
    std::vector<CellTarget> uncovered;
    // What swallows one device's failure may also skip in a mode that no run has.
    const auto covers = [&](const ApplicableSite& one) {
        return site.gate.effect != Effect::SwallowedFailure || one.applies == Truth::Yes
               || one.site->gate.effect == Effect::SwallowedFailure;
    };
    const auto addBeside = [&](const Target& target) {
        for (CellTarget& other : finder.beside(target)) {
            const bool isCovered = hasGateIn(
                traceStored(*m_context.index, other.result, m_context.stop), site, covers);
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

std::optional<StoredCell> KeptCases::unnamedKinUnder(const Freeing& freeing)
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

bool KeptCases::isNeededBy(const SitePlan& plan, const StoredCell& cell, Truth applies)
{
    const SkipSite& site = plan.freeing.site;
    // One decorator may expect a failure on this device, and skip on that or in some mode.
    const bool mayHaveSkipped = cell.outcome() == Outcome::Skip && site.gate.effect != Effect::Skip;
    const bool swallows = site.gate.effect == Effect::SwallowedFailure;
    if (mayHaveSkipped || swallows) {
        const Trace trace = traceStored(*m_context.index, cell, m_context.stop);
        const auto skipsIt = [](const ApplicableSite& one) {
            return one.applies == Truth::Yes && one.site->gate.effect == Effect::Skip;
        };
        if (mayHaveSkipped && hasGateIn(trace, site, skipsIt))
            return true;
        if (swallows && trace.test && site.gate.condition.evaluate(trace.test->facts) == Truth::No)
            return false;
    }
    return dependsOn(plan, cell.outcome(), applies);
}

void KeptCases::addTo(SitePlan& plan, const Reach& reach)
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
        if (isOwn && m_cells.contains(storedCell.at) && otherLanguageOf(site.location.file->path))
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
        uncovered = addUnseen(plan, kept);
        plan.unnamedKin = unnamedKinUnder(plan.freeing);
    }
    std::erase_if(kept, [&](const CellTarget& cell) {
        const bool isLetGo = cell.result.unseen && m_context.order.allowsWider;
        if (isLetGo)
            plan.alsoFreed.push_back(cell.result);
        return isLetGo;
    });
    for (CellTarget& cell : kept) {
        Target& target = cell.target;
        markKinship(m_context, target);
        target.effect = keepsFromRunning(site.gate.effect) ? Effect::Skip : Effect::XFail;
        target.mayPass = !contains(site.location.text(), "strict=True");
        target.reason = reasonGiven(site, m_context.order, target.column);
    }
    markCoverage(kept, m_seen, uncovered);
    for (CellTarget& cell : kept) {
        plan.kept.push_back(cell.result);
        plan.freeing.kept.push_back(std::move(cell.target));
    }
}

} // namespace crosshatch
