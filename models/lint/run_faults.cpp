#include "models/domain/text.h"
#include "models/lint/faults.h"
#include "models/review/finding.h"
#include "models/suite/first_answer.h"
#include "models/suite/skip_conventions.h"
#include "models/triage/causes/tracing.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// What one run shows of one site.
struct SiteRecord {
    /// Those where it acts first.
    std::vector<CellAddress> responsible;
    /// Those that pass though it says that they do not, and those that bear it out.
    std::vector<CellAddress> passing;
    std::size_t failing = 0;
    /// Those where another site leaves it nothing to do, and the first such site.
    std::vector<CellAddress> hidden;
    std::optional<SkipSite> cover;
    bool isNeeded = false;
};

using Kinds = std::set<SiteKind>;

/// Those of the entries of lists that disable tests.
Kinds disablingKinds(const SkipLists& lists)
{
    Kinds kinds;
    for (const SkipList& list : lists.lists) {
        if (!list.rules->disablesTests)
            continue;
        for (const ListEntry& entry : list.entries)
            kinds.insert(entry.site.kind);
    }
    return kinds;
}

/// Whether it is for named tests alone, so that a run of those shows all that it does.
bool namesItsTests(const SkipSite& site, const Kinds& disabling)
{
    Condition::Mentions mentions;
    site.gate.condition.addMentions(mentions);
    return site.kind.is(SiteTrait::InOperatorSet) || disabling.contains(site.kind)
           || mentions.contains(fact::function);
}

void note(SiteRecord& record, const Cause& cause, const Cause& first, const Matrix& matrix,
          CellAddress at)
{
    const Outcome outcome = matrix.after(at).outcome;
    const bool isFirst = &cause == &first;
    const bool isSure = cause.confidence != Confidence::Possible;
    if (isSure
        && (outcome == Outcome::XPass
            || (cause.site.kind.is(SiteTrait::File)
                && firstAnswerOf<&Dialect::skips, &SkipConventions::saysMarkedTestPassed>(
                    matrix.message(at)))))
        record.passing.push_back(at);
    else if (outcome == Outcome::XFail || cause.site.kind.is(SiteTrait::File))
        ++record.failing;
    if (isFirst && isSure)
        record.responsible.push_back(at);
    if (!isFirst && isSure && isCoveredBy(cause.site.gate, first.site.gate)) {
        record.hidden.push_back(at);
        record.cover = record.cover.value_or(first.site);
    } else {
        record.isNeeded = true;
    }
}

std::vector<SiteRecord> recordsOf(SuiteSources& sources, const Ledger& ledger, const Matrix& matrix,
                                  const Kinds& disabling, const std::stop_token& stop)
{
    std::vector<SiteRecord> records(ledger.sites.size());
    const bool hasLists = std::ranges::any_of(
        ledger.sites, [&](const SkipSite& site) { return disabling.contains(site.kind); });
    std::vector<CellAddress> muted;
    for (std::uint32_t row = 0; row < matrix.rowCount(); ++row) {
        for (std::uint32_t column = 0; column < matrix.columnCount(); ++column) {
            const CellAddress at{row, column};
            const Outcome outcome = matrix.after(at).outcome;
            if (hasCause(outcome))
                muted.push_back(at);
            if (!hasLists || hasCause(outcome) || outcome == Outcome::Absent)
                continue;
            // A run that ignores the lists shows which entries are still needed.
            for (const auto& [site, applies] : listedForCell(sources.index(), matrix, at, stop)) {
                const auto index = ledger.indexOf(site->location);
                if (!index || applies != Truth::Yes || !disabling.contains(site->kind))
                    continue;
                if (outcome == Outcome::Pass)
                    records[*index].passing.push_back(at);
                else
                    ++records[*index].failing;
            }
        }
    }
    const auto explanations = sources.explainAll(matrix, muted, stop);
    for (std::size_t cell = 0; cell < muted.size(); ++cell) {
        const auto& causes = explanations[cell].causes;
        for (const Cause& cause : causes) {
            if (const auto index = ledger.indexOf(cause.site.location))
                note(records[*index], cause, causes.front(), matrix, muted[cell]);
        }
    }
    return records;
}

LintFinding stale(const DeclaredSite& site, const SiteRecord& record, const Matrix& matrix)
{
    return {SiteFault::Kind::Stale,
            site.location,
            describeCells(matrix, record.passing) + " passed in " + matrix.head().info.name
                + (record.failing == 0
                       ? ", and nothing that it covers failed"
                       : "; narrow it to the " + counted(record.failing, "cell") + " that did not"),
            {},
            record.passing};
}

LintFinding hiddenInRun(const DeclaredSite& site, const SiteRecord& record, const Matrix& matrix)
{
    const SkipSite& cover = *record.cover;
    const bool isCopy = cover.kind == site.kind && isCoveredBy(cover.gate, site.gate)
                        && site.kind.is(SiteTrait::InOperatorSet);
    // Whichever of two copies acts, the later one is to go.
    const bool swaps = isCopy && cover.location.file->path == site.location.file->path
                       && cover.location.begin > site.location.begin;
    const Location& at = swaps ? cover.location : site.location;
    const Location& other = swaps ? site.location : cover.location;
    return {isCopy ? SiteFault::Kind::Duplicate : SiteFault::Kind::Shadowed,
            at,
            placeSeenFrom(other, at) + " already covers all that this does in "
                + matrix.head().info.name + ": " + describeCells(matrix, record.hidden),
            {other},
            record.hidden};
}

/// The runs that tell how a test fares where `matrix` skips it.
std::vector<const Run*> otherRunsFor(const Matrix& matrix, std::span<const MatrixPtr> runs)
{
    std::vector<const Run*> otherRuns;
    for (const MatrixPtr& run : runs) {
        if (run->base())
            otherRuns.push_back(run->base());
        if (run.get() != &matrix)
            otherRuns.push_back(&run->head());
    }
    return otherRuns;
}

} // namespace

void addRunFaults(SuiteSources& sources, const Ledger& ledger, std::span<const MatrixPtr> runs,
                  LintFindings& findings, const std::stop_token& stop)
{
    const Matrix& last = *runs.back();
    const Kinds disabling = disablingKinds(sources.index().lists(stop));
    for (auto run = runs.rbegin(); run != runs.rend(); ++run) {
        const Matrix& matrix = **run;
        // The sites of these sources say nothing of the skips of another revision.
        if (matrix.head().info.commit != last.head().info.commit)
            continue;
        const auto records = recordsOf(sources, ledger, matrix, disabling, stop);
        const auto otherRuns = otherRunsFor(matrix, runs);
        const auto firstNew = findings.size();
        for (std::size_t at = 0; at < records.size(); ++at) {
            const DeclaredSite& site = ledger.sites[at];
            const SiteRecord& record = records[at];
            if (!record.passing.empty())
                findings.push_back(stale(site, record, matrix));
            if (record.cover && !record.isNeeded && namesItsTests(site, disabling))
                findings.push_back(hiddenInRun(site, record, matrix));
            if (auto finding = excessOf(site, matrix, record.responsible, otherRuns))
                findings.push_back(std::move(*finding));
        }
        for (auto at = firstNew; &matrix != &last && at < findings.size(); ++at)
            findings[at].cells.clear();
    }
}

} // namespace crosshatch
