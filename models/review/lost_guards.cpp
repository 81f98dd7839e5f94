#include "models/review/lost_guards.h"

#include "models/domain/text.h"
#include "models/review/guard_fate.h"
#include "models/suite/source_reader.h"
#include "models/triage/causes/tracing.h"

#include <algorithm>

namespace crosshatch {
namespace {

constexpr double leastBodyLikeness = 0.8;
constexpr std::size_t fewestTellingWords = 8;

class LostGuardSearch {
public:
    LostGuardSearch(const Matrix& matrix, SuiteSources& base, SuiteSources& head,
                    const std::stop_token& stop)
        : m_matrix(matrix),
          m_base(base),
          m_head(head),
          m_stop(stop),
          m_oldNormalizer(sourceReader().normalizer(base.trees().front())),
          m_newNormalizer(sourceReader().normalizer(head.trees().front()))
    {
    }

    /// False if the cell was skipped at the base, and the sources do not tell by what.
    bool examine(CellAddress at)
    {
        const bool wasSkipped = m_matrix.before(at).outcome == Outcome::Skip;
        const auto skipped = wasSkipped ? at : skippedSelfOf(at);
        const auto before = skipped ? traceAtBase(*skipped) : std::nullopt;
        const auto now =
            before ? traceCell(m_head.index(), m_matrix, at, m_stop).test : std::nullopt;
        if (!now || !skipped || !before)
            return !wasSkipped;
        const auto causes =
            explainOutcome(*before, Outcome::Skip, m_matrix.messageAtBase(*skipped)).causes;
        for (const Cause& cause : causes) {
            const auto index = cause.site.gate.effect == Effect::Skip
                                   ? lossOf(cause.site, *before, *now, *skipped)
                                   : std::nullopt;
            if (index)
                m_lost[*index].cells.push_back(at);
            // While the guard that acted stands, the loss of one beneath it changed nothing.
            else if (&cause == causes.data())
                break;
        }
        return !causes.empty() || !wasSkipped;
    }

    std::vector<LostGuard> take() { return std::move(m_lost); }

private:
    std::optional<GeneratedTest> traceAtBase(CellAddress at)
    {
        return traceTest(m_base.index(), m_matrix.reportedAtBase(at),
                         m_matrix.columns()[at.column].name, m_stop)
            .test;
    }

    std::optional<GeneratedTest> definitionAtHead(CellAddress at)
    {
        return definitionOf(m_head.index(), m_matrix.reported(at),
                            m_matrix.columns()[at.column].name, m_stop);
    }

    /// For a cell that the base lacks: its row on another device, or a vanished test of its name.
    std::optional<CellAddress> skippedSelfOf(CellAddress at)
    {
        bool hasOldRow = false;
        for (std::uint32_t column = 0; column < m_matrix.columnCount(); ++column) {
            const CellAddress other{at.row, column};
            hasOldRow = hasOldRow || m_matrix.before(other);
            if (m_matrix.before(other).outcome == Outcome::Skip
                && isRed(m_matrix.after(other).outcome))
                return other;
        }
        const auto now = hasOldRow || vanishedSkips().empty() ? std::nullopt : definitionAtHead(at);
        if (!now)
            return std::nullopt;
        const auto& namesakes =
            vanishedSkips()[{at.column, functionLessDevice(now->function->name)}];
        if (namesakes.empty())
            return lookalikeOf(at.column, *now);
        return namesakes.size() == 1 ? std::optional(namesakes.begin()->second) : std::nullopt;
    }

    /// For a test that was renamed: the only vanished one of its file that has much the same body.
    std::optional<CellAddress> lookalikeOf(std::uint32_t column, const GeneratedTest& now)
    {
        const auto [known, isNew] = m_lookalikes.try_emplace({column, now.function});
        if (!isNew)
            return known->second;
        const Location& body = now.function->location;
        const auto words = m_newNormalizer->of(body, m_stop).words;
        std::vector<CellAddress> alike;
        for (const auto& [key, functions] : vanishedSkips()) {
            for (const auto& [function, at] : functions) {
                if (key.first == column && function->location.file->path == body.file->path
                    && likenessOf(words, m_oldNormalizer->of(function->location, m_stop).words)
                           >= leastBodyLikeness)
                    alike.push_back(at);
            }
        }
        if (alike.size() == 1 && split(words, " ").size() >= fewestTellingWords)
            known->second = alike.front();
        return known->second;
    }

    /// By column and name, a cell for each function.
    using VanishedSkips =
        std::map<std::pair<std::uint32_t, std::string>, std::map<const TestFunction*, CellAddress>>;

    VanishedSkips& vanishedSkips()
    {
        if (m_vanished)
            return *m_vanished;
        VanishedSkips vanished;
        for (const CellAddress at : m_matrix.cellsThat({Change::Vanished, Change::NotReported})) {
            // One that the head still defines has not moved.
            if (m_matrix.before(at).outcome != Outcome::Skip || definitionAtHead(at))
                continue;
            if (const auto test = definitionOf(m_base.index(), m_matrix.reportedAtBase(at),
                                               m_matrix.columns()[at.column].name, m_stop))
                vanished[{at.column, functionLessDevice(test->function->name)}].emplace(
                    test->function, at);
        }
        return m_vanished.emplace(std::move(vanished));
    }

    /// Written with no condition, which is more than having one that is known to hold.
    bool isPlainSkip(const SkipSite& site)
    {
        const auto words = lowered(m_oldNormalizer->of(site.location, m_stop).words);
        return site.gate.condition.evaluate({}) == Truth::Yes && !isConditional(words)
               && !contains(words, "skipif") && !contains(words, "skipunless");
    }

    /// Its index among the lost guards, or nothing if the site is no guard that was lost.
    std::optional<std::size_t> lossOf(const SkipSite& site, const GeneratedTest& before,
                                      const GeneratedTest& now, CellAddress skipped)
    {
        const auto [known, isNew] = m_examined.try_emplace({SiteKey(site.location), now.function});
        if (!isNew)
            return known->second;
        const bool isGuard =
            std::ranges::count(guardsOf(before), site.location, &SkipSite::location) > 0;
        const bool moved = before.testClass->name != now.testClass->name
                           || before.deviceGeneric != now.deviceGeneric;
        // To take a plain `@skip` off a test that stays where it is, is to enable it.
        if (!isGuard || (!moved && isPlainSkip(site)))
            return std::nullopt;
        const auto [fate, edited] =
            GuardFate(site, before, *m_oldNormalizer, m_stop).in(now, *m_newNormalizer);
        if (fate == GuardFate::Kind::Kept)
            return std::nullopt;
        m_lost.push_back(
            {site, before, now, edited ? std::optional(*edited) : std::nullopt, {}, skipped});
        return known->second = m_lost.size() - 1;
    }

    const Matrix& m_matrix;
    SuiteSources& m_base;
    SuiteSources& m_head;
    std::stop_token m_stop;
    std::unique_ptr<CodeNormalizer> m_oldNormalizer;
    std::unique_ptr<CodeNormalizer> m_newNormalizer;
    std::optional<VanishedSkips> m_vanished;
    std::map<std::pair<std::uint32_t, const TestFunction*>, std::optional<CellAddress>>
        m_lookalikes;
    std::map<std::pair<SiteKey, const TestFunction*>, std::optional<std::size_t>> m_examined;
    std::vector<LostGuard> m_lost;
};

} // namespace

std::vector<LostGuard> findLostGuards(const Matrix& comparison, SuiteSources& base,
                                      SuiteSources& head, const std::stop_token& stop,
                                      std::vector<CellAddress>& unexplained)
{
    LostGuardSearch search(comparison, base, head, stop);
    for (const CellAddress at : comparison.cellsThat({Change::NewFailure, Change::NoBaseline})) {
        const Outcome before = comparison.before(at).outcome;
        if ((before == Outcome::Skip || before == Outcome::Absent) && !search.examine(at))
            unexplained.push_back(at);
    }
    return search.take();
}

} // namespace crosshatch
