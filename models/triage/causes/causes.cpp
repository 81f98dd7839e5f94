#include "models/triage/causes/causes.h"

#include "models/domain/text.h"
#include "models/suite/first_answer.h"
#include "models/suite/skip_conventions.h"

#include <algorithm>
#include <tuple>

namespace crosshatch {
namespace {

struct RankedSite : ApplicableSite {
    /// Lower for one that acts earlier.
    int rank = 0;
};

/// The message for a marker that is no longer needed holds its path.
bool isNamedBy(const SkipSite& site, std::string_view message)
{
    const std::string_view path = site.location.file->path;
    return site.kind.is(SiteTrait::File)
           && contains(message, path.substr(beforeLast(beforeLast(path, '/'), '/').size()));
}

/// In a log, pytest cuts a reason to the width of the terminal.
bool isCutFrom(const ReasonPattern& reason, std::string_view message)
{
    constexpr std::string_view ellipsis = "...";
    if (!message.ends_with(ellipsis) || message == ellipsis)
        return false;
    message.remove_suffix(ellipsis.size());
    const std::string_view start = reason.pieces().front();
    return start.starts_with(message)
           || (!reason.isExact() && !start.empty() && message.starts_with(start));
}

bool fits(const SkipSite& site, Outcome outcome, std::string_view message)
{
    switch (site.gate.effect) {
    case Effect::Skip:
        if (outcome == Outcome::Absent)
            return site.gate.stage == Stage::Collection;
        return outcome == Outcome::Skip ? site.gate.reason.matches(message)
                                        : isNamedBy(site, message);
    case Effect::XFail:
        return outcome == Outcome::XFail || outcome == Outcome::XPass;
    case Effect::SwallowedFailure:
        return outcome == Outcome::XPass || outcome == Outcome::Pass;
    case Effect::Omit:
        return outcome == Outcome::Absent;
    }
    return false;
}

/// A decorator that is written again further in, as on a class and on its test, never gets to act.
bool repeatsDecorator(const RankedSite& later, const RankedSite& earlier)
{
    const Location& one = later.site->location;
    const Location& other = earlier.site->location;
    return later.rank > earlier.rank && later.site->kind.is(SiteTrait::Decorates)
           && one.file == other.file && one.text() == other.text();
}

/// It is undecided, and asks only for a rare machine or lies in a list that only some jobs are
/// given.
bool isSeldomActive(const ApplicableSite& candidate)
{
    const auto words = split(candidate.site->location.text(), "(,");
    const auto asksForRareFlag = [&](const SkipConventions* skips) {
        return words.size() > 1 && words[0].ends_with("skipIf")
               && std::ranges::count(skips->rareFlags, trimmed(words[1])) > 0;
    };
    return candidate.applies != Truth::Yes
           && (candidate.site->kind.is(SiteTrait::InCopiedList)
               || std::ranges::any_of(partsOfDialects<&Dialect::skips>(), asksForRareFlag));
}

/// Ranks the sites that fit a result.
class Ranking {
public:
    Ranking(const GeneratedTest* test, Outcome outcome, std::string_view message)
        : m_test(test), m_outcome(outcome), m_message(message)
    {
    }

    std::vector<Cause> causesAmong(const std::vector<ApplicableSite>& candidates) const
    {
        std::vector<RankedSite> fitting;
        std::vector<RankedSite> hidden;
        const bool isReasonPartial = hasPartialReason(candidates);
        for (int rank = 0; const ApplicableSite& applicable : candidates) {
            const RankedSite candidate{applicable, rank++};
            const Gate& gate = candidate.site->gate;
            if (fits(*candidate.site, m_outcome, m_message)
                || (isReasonPartial && gate.effect == Effect::Skip
                    && (m_message.empty() || isCutFrom(gate.reason, m_message))))
                fitting.push_back(candidate);
            // A test that ran has shown that no skip applies to it.
            else if (m_outcome == Outcome::Skip && gate.effect != Effect::Omit
                     && (candidate.applies == Truth::Yes
                         || (gate.stage != Stage::Body && gate.stage != Stage::Collection)))
                hidden.push_back(candidate);
        }
        if (fitting.empty())
            return {};
        keepWhatReportNames(fitting, hidden);
        std::ranges::stable_sort(fitting, std::greater(), [&](const auto& one) {
            return std::tuple(evidence(one), explainedLength(one), !isSeldomActive(one));
        });

        std::vector<Cause> causes{{*fitting[0].site, confidenceOfFirst(fitting)}};
        fitting.insert(fitting.end(), hidden.begin(), hidden.end());
        for (const ApplicableSite& candidate : fitting) {
            const auto [site, applies] = candidate;
            const auto isListed = [&, at = site->location](const Cause& cause) {
                return cause.site.location == at;
            };
            if (std::ranges::none_of(causes, isListed))
                causes.push_back(
                    {*site, applies == Truth::Yes ? Confidence::Likely : Confidence::Possible});
        }
        return causes;
    }

private:
    bool isAtReportedPlace(const SkipSite& site) const
    {
        return m_test && isCallAt(site, m_test->skippedAt);
    }

    /// If the report names the line of a call that fits, no call elsewhere acted.
    void keepWhatReportNames(std::vector<RankedSite>& fitting,
                             std::vector<RankedSite>& hidden) const
    {
        if (std::ranges::none_of(fitting, [&](auto& one) { return isAtReportedPlace(*one.site); }))
            return;
        const auto others = std::ranges::stable_partition(fitting, [&](const RankedSite& one) {
            return isAtReportedPlace(*one.site)
                   || (m_test->skippedAt.size() > 1 && !one.site->kind.is(SiteTrait::Call));
        });
        hidden.insert(hidden.begin(), others.begin(), others.end());
        fitting.erase(others.begin(), others.end());
    }

    /// Logs and dashboards may cut a skip's reason or leave it out. That is assumed only if
    /// no site gives the reason as it stands.
    bool hasPartialReason(const std::vector<ApplicableSite>& candidates) const
    {
        return m_outcome == Outcome::Skip && (m_message.empty() || m_message.ends_with("..."))
               && std::ranges::none_of(candidates, [&](const ApplicableSite& candidate) {
                      const ReasonPattern& reason = candidate.site->gate.reason;
                      return fits(*candidate.site, m_outcome, m_message)
                             && (reason.isExact() || reason.hasText());
                  });
    }

    /// The report would give the line of this call, or the reason of this expected failure.
    bool isContradicted(const SkipSite& site) const
    {
        const ReasonPattern& reason = site.gate.reason;
        if (m_outcome == Outcome::XFail)
            return !m_message.empty() && reason.hasText() && !reason.matches(m_message);
        if (!m_test || m_test->skippedAt.empty() || isAtReportedPlace(site))
            return false;
        const Location& test = m_test->function->location;
        const Location& at = site.location;
        return at.file == test.file && test.begin < at.begin && at.end <= test.end
               && at.text().starts_with("pytest.skip(");
    }

    bool isConfirmed(const SkipSite& site) const
    {
        if (isContradicted(site))
            return false;
        return isNamedBy(site, m_message) || surelyRaised(site, m_test)
               || ((m_outcome == Outcome::Skip || m_outcome == Outcome::XFail) && !m_message.empty()
                   && site.gate.reason.hasText());
    }

    /// How well a site that fits is borne out, by its condition and by the reported reason.
    int evidence(const ApplicableSite& candidate) const
    {
        const int applies = candidate.applies == Truth::Yes ? 1 : 0;
        if (applies == 0 && isContradicted(*candidate.site))
            return -1;
        // Of two with the reported reason, the earlier acts unless its condition fails.
        return isConfirmed(*candidate.site) ? 2 + applies : applies;
    }

    /// Of two undecided sites whose reasons fit, the one that leaves less to its gaps is likelier.
    std::size_t explainedLength(const ApplicableSite& candidate) const
    {
        std::size_t length = 0;
        if (candidate.applies != Truth::Yes && m_outcome == Outcome::Skip
            && candidate.site->gate.reason.matches(m_message)) {
            for (const std::string& piece : candidate.site->gate.reason.pieces())
                length += piece.size();
        }
        return length;
    }

    Confidence confidenceOfFirst(const std::vector<RankedSite>& fitting) const
    {
        const RankedSite& first = fitting.front();
        const bool applies = first.applies == Truth::Yes;
        const bool skipped = m_outcome == Outcome::Skip;
        std::vector<RankedSite> rivals;
        std::ranges::copy_if(fitting, std::back_inserter(rivals), [&](const auto& other) {
            return other.site->location != first.site->location
                   && !(skipped && repeatsDecorator(other, first))
                   && (!(skipped || isConfirmed(*first.site)) || isConfirmed(*other.site));
        });
        if (evidence(first) <= 0) {
            // pytest's word for a skip without a reason fits only the sites that give none.
            const bool isOnlyReading = m_outcome == Outcome::XFail || m_outcome == Outcome::XPass
                                       || (m_message == "Skipped" && fitting.size() == 1
                                           && first.site->gate.reason.isExact());
            return rivals.empty() && isOnlyReading ? Confidence::Likely : Confidence::Possible;
        }
        // A helper's mark can give this reason only by the same branch of the hook.
        const auto isMadeTwin = [&](const RankedSite& rival) {
            return first.site->gate.stage == Stage::OwnMark
                   && rival.site->gate.stage == Stage::MadeMark;
        };
        if (!applies && !std::ranges::all_of(rivals, isMadeTwin))
            return Confidence::Possible;
        // One that comes earlier and may apply, or a copy of the list, could have acted instead.
        const bool mayBePreceded = std::ranges::any_of(rivals, [&](const RankedSite& rival) {
            // Which of a project's own marks wins is up to the code that reads them.
            return rival.rank < first.rank || (isOwnMark(*rival.site) && isOwnMark(*first.site))
                   || (rival.site->kind == first.site->kind
                       && rival.site->kind.is(SiteTrait::InCopiedList));
        });
        // An operator's own entries wrap outside the test's decorators, so unread ones might too.
        const bool unreadRival = m_test && lacksOperatorSource(*m_test)
                                 && (!skipped || !first.site->kind.is(SiteTrait::ForOperator))
                                 && first.site->gate.stage == Stage::FunctionMark;
        // Every expected failure that applies is as responsible as the next. A test may be absent
        // for reasons that no source shows.
        const bool proven = isConfirmed(*first.site)
                            || (!skipped && m_outcome != Outcome::Absent && rivals.empty());
        const bool isCut = skipped && !first.site->gate.reason.matches(m_message);
        return proven && !isCut && !mayBePreceded && !unreadRival && !(m_test && m_test->guessed)
                   ? Confidence::Certain
                   : Confidence::Likely;
    }

    const GeneratedTest* m_test;
    Outcome m_outcome;
    std::string_view m_message;
};

std::string whatWasSearched(const GeneratedTest& test, std::string_view message)
{
    const auto adviceToAdd = [](std::string_view what) {
        return "add the folder that holds " + std::string(what) + " as a source (--source)";
    };
    std::string note = "nothing on " + test.function->name + " (" + test.function->location.place()
                       + "), on its class or in a list accounts for it";
    for (const SkipConventions* skips : partsOfDialects<&Dialect::skips>()) {
        if (lacksOperatorSource(test) && !skips->supportFolder.empty())
            note += "; the operator's own entries were not read, so "
                    + adviceToAdd(skips->supportFolder);
    }
    const auto list = firstAnswerOf<&Dialect::skips, &SkipConventions::missingList>(message);
    return list.empty() ? note : note + "; " + adviceToAdd(list);
}

} // namespace

std::string_view nameOf(Confidence confidence)
{
    constexpr std::array<std::string_view, 3> names{"possible", "likely", "certain"};
    return names[static_cast<std::size_t>(confidence)];
}

std::string describeConfidence(const Cause& cause)
{
    return std::string(nameOf(cause.confidence)) + (cause.isRecorded ? ", recorded" : "");
}

Explanation explainOutcome(const GeneratedTest& test, Outcome outcome, std::string_view message)
{
    Explanation explanation{Ranking(&test, outcome, message).causesAmong(applicableSites(test))};
    if (explanation.causes.empty() && (hasCause(outcome) || outcome == Outcome::Absent))
        explanation.unresolved = whatWasSearched(test, message);
    return explanation;
}

std::vector<Cause> causesAmong(std::vector<ApplicableSite> listed, Outcome outcome,
                               std::string_view message)
{
    std::ranges::stable_sort(listed, {}, [](const auto& one) { return one.site->gate.stage; });
    return Ranking(nullptr, outcome, message).causesAmong(listed);
}

} // namespace crosshatch
