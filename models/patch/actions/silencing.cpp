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

/// Why an edit is given up for one of its targets.
struct Objection {
    std::string why;
    /// It hides more than was selected, which a user may want if nothing else helps.
    bool isTolerable = false;
};

/// What the check of one edit found. It passes if there is no objection.
struct Judgement {
    CheckedDraft checked;
    std::map<const Target*, Objection> objections;
};

/// How far the search for one cell's edit has come. It tries each attempt of each choice in turn,
/// and goes back only once, to its first tolerable edit.
class Search {
public:
    explicit Search(CellTarget& cell) : m_cell(cell) {}

    CellTarget& cell() const { return m_cell; }
    std::size_t choice() const { return m_choice; }
    bool acceptsMore() const { return m_acceptsMore; }
    const std::string& firstObjection() const { return m_firstObjection; }

    void tryNextWay()
    {
        ++m_choice;
        m_cell.target.attempt = 0;
    }

    void tryNextAttempt(const Objection& objection)
    {
        if (objection.isTolerable && !m_lastResort)
            m_lastResort = {m_choice, m_cell.target.attempt};
        if (m_firstObjection.empty())
            m_firstObjection = objection.why;
        ++m_cell.target.attempt;
    }

    /// False if there is none, or it was tried.
    bool tryLastResort()
    {
        if (!m_lastResort || m_acceptsMore)
            return false;
        std::tie(m_choice, m_cell.target.attempt) = *m_lastResort;
        m_acceptsMore = true;
        return true;
    }

private:
    CellTarget& m_cell;
    std::size_t m_choice = 0;
    /// A choice and an attempt.
    std::optional<std::pair<std::size_t, std::size_t>> m_lastResort;
    bool m_acceptsMore = false;
    std::string m_firstObjection;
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
            m_searches.try_emplace(&cell.target, cell);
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
            const auto reaches = reachOfDrafts(m_context, drafts, m_selected);
            std::vector<CheckedDraft> checked;
            for (std::size_t at = 0; at < silencings.size(); ++at) {
                Judgement judgement = judge(silencings[at], reaches[at]);
                for (const auto& [target, objection] : judgement.objections)
                    m_searches.at(target).tryNextAttempt(objection);
                if (judgement.objections.empty())
                    checked.push_back(std::move(judgement.checked));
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
            Targets targets;
            for (auto& [target, search] : m_searches) {
                if (search.choice() != choice)
                    continue;
                search.cell().target.effect = m_choices[choice].effect;
                if (m_choices[choice].effect == Effect::Skip
                    || search.cell().obstacleToXFail.empty())
                    targets.push_back(target);
            }
            std::set<const Target*> written;
            for (Silencing& silencing : targets.empty() ? std::vector<Silencing>()
                                                        : m_choices[choice].style->write(
                                                            targets, m_context.styleContext())) {
                written.insert(silencing.targets.begin(), silencing.targets.end());
                if (m_choices[choice].effect != m_effect)
                    silencing.draft.key += " instead";
                all.push_back(std::move(silencing));
            }
            for (auto& [target, search] : m_searches) {
                if (search.choice() == choice && !written.contains(target))
                    search.tryNextWay();
            }
        }
        bool goesBack = false;
        for (auto& [target, search] : m_searches) {
            if (search.choice() == m_choices.size() && search.tryLastResort())
                goesBack = true;
        }
        return goesBack ? writeAll() : all;
    }

    bool isTwin(const Target& target, const StoredCell& storedCell) const
    {
        return storedCell.matrix->reported(storedCell.at).nodeId() == target.nodeId
               && targetOf(m_context, storedCell).target.device == target.device;
    }

    /// Whether the edit changes that result, which was not selected.
    bool hides(const Silencing& silencing, const StoredCell& storedCell,
               const Coverage& coverage) const
    {
        const Outcome outcome = storedCell.outcome();
        if (coverage.after <= coverage.before || outcome == Outcome::Absent
            || (storedCell.matrix == &m_context.matrix && m_selected.contains(storedCell.at))
            || (outcome == Outcome::Skip && coverage.effect != Effect::Omit)
            || (outcome == Outcome::XFail && coverage.effect == Effect::XFail))
            return false;
        if (coverage.after == Truth::Yes || !silencing.draft.hasRunTimeCondition)
            return true;
        // What the reader cannot decide was written to hold for the targets.
        const Target other = targetOf(m_context, storedCell).target;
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

    Judgement judge(const Silencing& silencing, const Reach& reach) const
    {
        Judgement judgement{{silencing.draft}};
        CheckedDraft& checked = judgement.checked;
        for (const auto& [storedCell, coverage] : reach) {
            if (hides(silencing, storedCell, coverage))
                checked.alsoHidden.push_back(storedCell);
        }
        const auto least = silencing.draft.hasRunTimeCondition ? Truth::Unknown : Truth::Yes;
        const bool hidesOnlyTwins =
            std::ranges::all_of(checked.alsoHidden, [&](const StoredCell& storedCell) {
                return std::ranges::any_of(silencing.targets, [&](const Target* target) {
                    return isTwin(*target, storedCell);
                });
            });
        for (const Target* target : silencing.targets) {
            const Search& search = m_searches.at(target);
            const auto found = reach.find({&m_context.matrix, search.cell().at});
            const bool covers = found != reach.end() && found->second.after >= least
                                && actsInTime(found->second.stage, *target);
            if (!covers)
                judgement.objections[target] = {"no edit could be shown to cover it"};
            else if (!checked.alsoHidden.empty() && !search.acceptsMore())
                judgement.objections[target] = {
                    "the edit would also hide " + checked.alsoHidden.front().label(),
                    hidesOnlyTwins || m_choices[search.choice()].style->isCoarse};
            else
                checked.changing.push_back({search.cell().at, outcomeUnder(found->second.effect)});
        }
        return judgement;
    }

    std::string whyLeftOut(const Search& search) const
    {
        const auto& test = search.cell().target.test;
        if (!search.firstObjection().empty())
            return search.firstObjection();
        if (!m_context.order.style.empty() || m_context.order.action == PatchAction::Sync)
            return "the style " + std::string(m_choices.front().style->name)
                   + " does not suit its test, or the repository has no such list for it"
                   + (test ? "" : "; " + search.cell().traceFailure);
        if (!test)
            return search.cell().traceFailure;
        if (const SourceFile& file = *test->function->location.file; !file.inRepository)
            return outsideRepository(file);
        return "it passes elsewhere, and neither its test, its class nor its module has a device "
               "to narrow a skip by";
    }

    void warnOfShortfalls()
    {
        for (const auto& [target, search] : m_searches) {
            const auto& obstacle = search.cell().obstacleToXFail;
            if (search.choice() == m_choices.size())
                m_context.warn(search.cell().at, "left out: " + whyLeftOut(search));
            else if (target->effect != m_effect)
                m_context.warn(
                    search.cell().at,
                    "needs a skip instead: "
                        + (!obstacle.empty() ? obstacle
                           : m_choices[search.choice()].style->isCoarse
                               ? "the style " + std::string(m_choices[search.choice()].style->name)
                                     + " has no expected failures"
                               : "no edit can expect its failure alone"));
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
