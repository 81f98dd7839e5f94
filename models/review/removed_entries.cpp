#include "models/domain/parallel.h"
#include "models/domain/text.h"
#include "models/review/review_context.h"
#include "models/suite/list_files.h"
#include "models/suite/plain_code.h"
#include "models/suite/source_reader.h"
#include "models/triage/causes/recorded_causes.h"

#include <algorithm>
#include <map>
#include <optional>

namespace crosshatch {
namespace {

/// A marker has no text, and is known by its path.
bool readsAlike(const SkipSite& left, const SkipSite& right)
{
    return left.location.text().empty()
               ? left.location.file->path == right.location.file->path
               : plainCode(left.location.text()) == plainCode(right.location.text());
}

/// A decorator may have been given another reason or another spelling.
bool meansTheSame(const ReviewContext& context, const SkipSite& before, const SkipSite& now)
{
    return context.history->base().normalizer().of(before.location, context.stop).words
           == context.history->head().normalizer().of(now.location, context.stop).words;
}

/// Tells whether the change edited a list that may have left out tests of some file. That is much
/// less work than reading all lists, which most cells that are new would cause for nothing.
class EditedLists {
public:
    EditedLists(const ReviewContext& context, const std::set<std::string>& changed)
        : m_trees(context.base->trees()),
          m_paths(changed.begin(), changed.end()),
          m_stop(context.stop)
    {
    }

    bool mayHaveLeftOut(std::string_view testFile)
    {
        const auto [known, isNew] = m_answers.try_emplace(testFileStem(testFile));
        if (isNew)
            known->second = std::ranges::any_of(texts(), [&, &stem = known->first](auto& file) {
                return (isListOfOtherLanguage(file.first) || contains(file.second, stem))
                       && leavesTestsOut(file.first);
            });
        return known->second;
    }

private:
    /// As the base has them, the changed text files that hold no tests.
    const std::map<std::string, std::string>& texts()
    {
        if (m_texts)
            return *m_texts;
        std::vector<std::optional<std::string>> all(m_paths.size());
        forEachInParallel(m_paths.size(), [&](std::size_t at) {
            if (otherLanguageOf(m_paths[at]) || isMarkerFile(m_paths[at]))
                return;
            auto text = m_trees.front()->read(m_paths[at]);
            if (text && !contains(*text, "def test") && text->find('\0') == text->npos)
                all[at] = std::move(text);
        });
        auto& files = m_texts.emplace();
        for (std::size_t at = 0; at < m_paths.size(); ++at) {
            if (auto& text = all[at])
                files[m_paths[at]] = std::move(*text);
        }
        return files;
    }

    bool leavesTestsOut(const std::string& path)
    {
        const auto [known, isNew] = m_leavesOut.try_emplace(path);
        if (isNew)
            known->second = std::ranges::any_of(
                sourceReader().scan(m_trees, 0, {path}, m_stop).sites,
                [](const SkipSite& site) { return site.gate.effect == Effect::Omit; });
        return known->second;
    }

    SourceTrees m_trees;
    std::vector<std::string> m_paths;
    std::stop_token m_stop;
    std::map<std::string, bool> m_leavesOut;
    std::optional<std::map<std::string, std::string>> m_texts;
    std::map<std::string, bool> m_answers;
};

/// What kept a cell from failing at the base. For one without a result, only a list can tell.
std::optional<SkipSite> silencerAtBase(const ReviewContext& context, CellAddress at)
{
    const Matrix& matrix = context.matrix;
    const Cell old = matrix.before(at);
    const Trace trace =
        traceTest(context.base->index(), old ? matrix.reportedAtBase(at) : matrix.reported(at),
                  matrix.columns()[at.column].name, context.stop);
    const auto message = matrix.messageAtBase(at);
    const auto causes = old && trace.test ? explainOutcome(*trace.test, old.outcome, message).causes
                                          : causesAmong(trace.listed, old.outcome, message);
    if (causes.empty() || !causes.front().site.location.file->inRepository)
        return std::nullopt;
    return causes.front().site;
}

std::string silencedThenFailing(const SkipSite& entry, Outcome before)
{
    const auto name = entry.location.text().empty() ? "the marker " + entry.location.file->path
                                                    : "the entry at " + entry.location.place();
    return std::string(before == Outcome::Skip     ? "was skipped"
                       : before == Outcome::Absent ? "was left out"
                                                   : "was expected to fail")
           + " by " + name + ", which was removed or narrowed, and now fails";
}

} // namespace

std::vector<CellAddress> cellsThatMayHaveLostEntries(const ReviewContext& context,
                                                     const std::set<std::string>& changedFiles)
{
    const Matrix& matrix = context.matrix;
    EditedLists lists(context, changedFiles);
    auto cells = matrix.cellsThat({Change::NewFailure, Change::NoBaseline});
    std::erase_if(cells, [&](CellAddress at) {
        return !matrix.columns()[at.column].base
               || (!matrix.before(at) && !lists.mayHaveLeftOut(matrix.nameForm(at)->file));
    });
    return cells;
}

std::vector<Finding> removedEntryFindings(const ReviewContext& context,
                                          const std::vector<CellAddress>& cells)
{
    const Matrix& matrix = context.matrix;
    // Nothing for an entry that is still there.
    std::map<SiteKey, std::optional<std::size_t>> byEntry;
    std::vector<Finding> findings;
    for (const CellAddress at : cells) {
        const auto entry = silencerAtBase(context, at);
        if (!entry)
            continue;
        const Trace now = traceCell(context.head->index(), matrix, at, context.stop);
        const bool isOnTest =
            entry->kind.is(SiteTrait::Decorates) || entry->kind.is(SiteTrait::Call);
        const auto standsForIt = [&](const ApplicableSite& one) {
            return readsAlike(*entry, *one.site)
                   || (isOnTest && meansTheSame(context, *entry, *one.site));
        };
        if ((isOnTest && !now.test) || std::ranges::any_of(sitesOf(now), standsForIt))
            continue;
        const auto [known, isNew] = byEntry.try_emplace(SiteKey(entry->location));
        // A list that is as it was may miss a test because that was renamed.
        if (isNew && (isOnTest || context.history->hasFewerCopiesOf(entry->location))) {
            known->second = findings.size();
            Finding& finding = findings.emplace_back(
                Finding{FindingKind::RemovedEntry,
                        {},
                        silencedThenFailing(*entry, matrix.before(at).outcome),
                        {{"removed entry", entry->location, true}},
                        context.history->removalOf(entry->location)});
            finding.cause = entry->location.place();
        }
        if (const auto index = known->second)
            findings[*index].cells.push_back(at);
    }
    return findings;
}

} // namespace crosshatch
