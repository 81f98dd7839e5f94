#include "models/trial/verdict.h"

#include "models/domain/ids.h"
#include "models/domain/recording.h"
#include "models/domain/text.h"
#include "models/triage/failures/failure_text.h"
#include "models/trial/applied_diff.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// The tries of one cell on one side that took place.
class Side {
public:
    explicit Side(const std::vector<TrialTry>& all)
    {
        for (const TrialTry& one : all) {
            if (one.ending == TryEnding::Unavailable) {
                m_whyUnavailable = one.message;
                continue;
            }
            m_tries.push_back(&one);
            m_kinds.insert(one.ending == TryEnding::Error ? TryEnding::Fail : one.ending);
        }
    }

    std::size_t size() const { return m_tries.size(); }
    const std::string& whyUnavailable() const { return m_whyUnavailable; }
    bool has(TryEnding ending) const { return m_kinds.contains(ending); }
    bool isAll(TryEnding ending) const { return m_kinds == std::set{ending}; }
    bool isUnsteady() const { return m_kinds.size() > 1 || has(TryEnding::Flaky); }
    bool isRed() const { return has(TryEnding::Fail) || has(TryEnding::Uncollected); }
    bool isSilenced() const
    {
        return has(TryEnding::Skip) || has(TryEnding::XFail) || has(TryEnding::XPass);
    }
    bool isAmong(const std::vector<Outcome>& outcomes) const
    {
        return std::ranges::all_of(m_kinds, [&](TryEnding kind) {
            return std::ranges::count(outcomes, raw(kind), [](Outcome one) { return raw(one); })
                   > 0;
        });
    }
    bool endsLike(const Side& other) const { return m_kinds == other.m_kinds; }
    /// Only a pass or a failure is tried again.
    bool lacksTries(std::size_t wanted) const
    {
        return size() < wanted && (isAll(TryEnding::Pass) || isAll(TryEnding::Fail));
    }

    /// The try that has most to say.
    const TrialTry& worst() const
    {
        return **std::ranges::max_element(m_tries, {}, [](const TrialTry* one) {
            return std::pair(one->ending >= TryEnding::Crash, one->ending != TryEnding::Pass);
        });
    }
    std::string headline() const { return headlineOf(worst().message); }
    std::string text() const
    {
        std::vector<std::string_view> names;
        for (const TrialTry* one : m_tries) {
            if (const auto name = tryEndingNames[raw(one->ending)];
                std::ranges::count(names, name) == 0)
                names.push_back(name);
        }
        return joined(names, ", ");
    }
    std::int64_t lastTime() const { return m_tries.empty() ? 0 : m_tries.back()->at; }

private:
    std::vector<const TrialTry*> m_tries;
    std::set<TryEnding> m_kinds;
    std::string m_whyUnavailable;
};

class CellJudge {
public:
    CellJudge(const Trial& trial, const TrialResults& results, std::size_t number)
        : m_trial(trial),
          m_results(results),
          m_cell(trial.cells[number]),
          m_with(results.cells[number].with),
          m_without(results.cells[number].without)
    {
    }

    CellVerdict judge() const
    {
        CellVerdict verdict = m_trial.kind == TrialKind::Lift      ? judgeLifted()
                              : m_cell.role == TrialRole::Selected ? judgeSelected()
                                                                   : judgeNeighbour();
        verdict.with = m_with.text();
        verdict.without = m_without.text();
        verdict.tries = m_with.size();
        verdict.triedAt = m_with.lastTime();
        return verdict;
    }

private:
    static CellVerdict notRun(std::string why) { return {Judgement::NotRun, std::move(why), true}; }

    /// For a side that the runner has not finished, or could not run.
    std::optional<CellVerdict> unfinished(const Side& side, std::size_t wanted) const
    {
        if (side.size() == 0 && !whyUnavailable().empty())
            return notRun(whyUnavailable());
        if (m_with.size() + m_without.size() == 0)
            return notRun("it has no result yet");
        if (side.size() == 0 || side.lacksTries(wanted))
            return notRun("some of its tries are still to run");
        return std::nullopt;
    }

    const std::string& whyUnavailable() const
    {
        return (m_with.whyUnavailable().empty() ? m_without : m_with).whyUnavailable();
    }

    /// For a cell that the machine cannot run with the edits or without them.
    std::optional<CellVerdict> brokenAnyway() const
    {
        if (m_with.isAll(TryEnding::Uncollected) && m_without.isAll(TryEnding::Uncollected))
            return notRun("its file cannot be imported here: " + m_without.headline());
        if (m_with.isAll(TryEnding::Absent) && m_without.isAll(TryEnding::Absent))
            return notRun("this machine does not generate it, or the suite's options leave it out");
        return std::nullopt;
    }

    /// For a cell that was to pass, and did not every time.
    CellVerdict shortOfPassing() const
    {
        if (m_with.has(TryEnding::Crash))
            return {Judgement::Crashes, m_with.headline(), true};
        if (m_with.has(TryEnding::Hang))
            return {Judgement::Hangs, m_with.headline(), true};
        if (m_with.isUnsteady())
            return {Judgement::Flaky, m_with.headline(), true};
        if (m_with.isRed())
            return {Judgement::StillFails, m_with.headline(), true};
        if (!m_with.isSilenced())
            return notRun("this machine does not generate it, or the suite's options leave it out");
        for (const LiftedSite& site : m_cell.sites) {
            if (!m_results.loaded.contains(site.path) && m_with.headline() == m_cell.message)
                return notRun("the edit of " + site.path + " did not take effect");
        }
        std::string cause = m_with.headline();
        if (const auto place = parseRecordedPlace(m_with.worst().cause)) {
            const auto line = lineBeforeDiff(m_trial.diff, place->path, place->line);
            cause = "by " + std::string(place->path) + ":" + std::to_string(line)
                    + (cause.empty() ? "" : ": " + cause);
        }
        return {Judgement::StillSkipped, cause, true};
    }

    CellVerdict judgeLifted() const
    {
        const bool passes = m_with.isAll(TryEnding::Pass);
        if (auto verdict = unfinished(m_with, passes ? m_trial.repeat : 1))
            return *verdict;
        if (auto verdict = passes || m_with.isAll(TryEnding::Uncollected) ? unfinished(m_without, 1)
                                                                          : std::nullopt)
            return *verdict;
        if (auto verdict = brokenAnyway())
            return *verdict;
        if (!passes)
            return shortOfPassing();
        if (!m_without.isSilenced() || m_without.has(TryEnding::Pass))
            return notRun("its site does not act on this machine, where it gives "
                          + m_without.text() + " without the lift too");
        return {Judgement::Freed};
    }

    std::optional<CellVerdict> lacksASide() const
    {
        for (const Side* side : {&m_without, &m_with}) {
            if (auto verdict = unfinished(*side, m_trial.repeat))
                return verdict;
        }
        return brokenAnyway();
    }

    CellVerdict judgeSelected() const
    {
        if (auto verdict = lacksASide())
            return *verdict;
        const bool mayPass = std::ranges::count(m_cell.expected, Outcome::Pass) > 0;
        if (!m_with.isAmong(m_cell.expected))
            return mayPass || m_with.isRed() || m_with.has(TryEnding::Crash)
                           || m_with.has(TryEnding::Hang)
                       ? shortOfPassing()
                       : CellVerdict{Judgement::NotAsMeant, m_with.headline(), true};
        if (m_without.isAmong(m_cell.expected)
            || (isRed(m_cell.before) && m_without.isAll(TryEnding::Pass)))
            return notRun("it gives " + m_without.text()
                          + " here without the patch, which so shows nothing");
        if (m_with.has(TryEnding::Pass) && m_without.has(TryEnding::Pass))
            return {Judgement::Flaky, "it also passes at times without the patch", true};
        return {m_with.isAll(TryEnding::Pass) && m_without.isSilenced() ? Judgement::Freed
                                                                        : Judgement::AsMeant};
    }

    CellVerdict judgeNeighbour() const
    {
        if (auto verdict = lacksASide()) {
            // A sample is for the machine at hand. What the patch could reach must be run
            // somewhere.
            const auto& named = m_results.namedColumns;
            const bool isElsewhere = !named.empty() && !named.contains(m_cell.key.column)
                                     && m_with.size() + m_without.size() == 0;
            verdict->objects = m_cell.role == TrialRole::Reached
                               || (!isElsewhere && whyUnavailable().empty() && !brokenAnyway());
            return *verdict;
        }
        const bool stillRuns = !m_with.isSilenced() && !m_with.has(TryEnding::Absent)
                               && !m_with.has(TryEnding::Uncollected);
        if (m_without.isUnsteady() && stillRuns)
            return {Judgement::Flaky, "also without the patch: " + m_without.headline()};
        if (m_with.endsLike(m_without))
            return {Judgement::Unchanged};
        return {m_with.isUnsteady() ? Judgement::Flaky : Judgement::Changed, m_with.headline(),
                true};
    }

    const Trial& m_trial;
    const TrialResults& m_results;
    const TrialCell& m_cell;
    Side m_with;
    Side m_without;
};

} // namespace

std::size_t TrialVerdict::count(Judgement judgement) const
{
    return static_cast<std::size_t>(std::ranges::count(cells, judgement, &CellVerdict::judgement));
}

std::string TrialVerdict::tally() const
{
    std::vector<std::string> parts;
    for (std::size_t at = 0; at < judgementNames.size(); ++at) {
        if (const auto number = count(static_cast<Judgement>(at)); number > 0)
            parts.push_back(std::to_string(number) + " " + std::string(judgementNames[at]));
    }
    return joined(parts, ", ");
}

TrialVerdict judgeTrial(const Trial& trial, const TrialResults& results)
{
    TrialVerdict verdict;
    for (std::size_t number = 0; number < trial.cells.size(); ++number)
        verdict.cells.push_back(CellJudge(trial, results, number).judge());
    const bool ranAny = verdict.count(Judgement::NotRun) < verdict.cells.size();
    if (trial.kind == TrialKind::Lift) {
        verdict.holds = ranAny || trial.cells.empty();
        return verdict;
    }
    for (const TrialEdit& edit : trial.edits) {
        if (ranAny && edit.path.ends_with(".py") && !edit.after.empty()
            && !results.loaded.contains(edit.path))
            verdict.idleEdits.push_back(edit.path);
    }
    verdict.holds =
        verdict.idleEdits.empty() && std::ranges::none_of(verdict.cells, &CellVerdict::objects);
    return verdict;
}

std::string conclusionOf(const Trial& trial, const TrialVerdict& verdict)
{
    if (trial.cells.empty())
        return "The trial has no cells.";
    const auto tally = counted(trial.cells.size(), "cell") + ": " + verdict.tally() + ".";
    if (trial.kind == TrialKind::Lift)
        return (verdict.holds ? "Lifted " : "Nothing was run. ") + tally;
    if (!verdict.idleEdits.empty())
        return "Not proved: no test loaded the edit of " + joined(verdict.idleEdits, ", ") + ". "
               + tally;
    return (verdict.holds                           ? "Proved. "
            : verdict.count(Judgement::Changed) > 0 ? "Not proved: the patch is too wide. "
                                                    : "Not proved. ")
           + tally;
}

std::string triesInWords(std::size_t count)
{
    return count == 1 ? "1 try" : std::to_string(count) + " tries";
}

} // namespace crosshatch
