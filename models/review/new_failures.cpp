#include "models/domain/text.h"
#include "models/review/review_context.h"
#include "models/triage/failures/clusters.h"
#include "models/triage/failures/failure_text.h"

#include <map>
#include <set>

namespace crosshatch {
namespace {

/// Enough to see what they have in common; the cells are all listed.
constexpr std::size_t mostTestsShown = 3;

/// A change of more files has edited some helper of nearly every test, which then tells nothing.
constexpr std::size_t mostFilesForHelpers = 100;

Origin suspectOfTest(const ReviewContext& context, const PlacedTest& now, CellAddress at)
{
    ChangeHistory& history = *context.history;
    const Location& body = now.test.function->location;
    if (history.changedFiles().size() > mostFilesForHelpers
        && contains(history.base().tree().read(body.file->path).value_or(""), body.text()))
        return {};
    return history.soleEditOf(context.placesOf(now.place, at));
}

/// The commit is named only if it is the one that edited each of the tests.
void addTestsAndSuspect(const ReviewContext& context, Finding& finding)
{
    std::set<TestPlace> seen;
    bool mayAgree = context.history != nullptr;
    for (const CellAddress at : finding.cells) {
        if (!mayAgree && seen.size() >= mostTestsShown)
            break;
        const auto now = context.atHead(at);
        if (now && !seen.insert(now->place).second)
            continue;
        if (now && seen.size() <= mostTestsShown)
            addFindingSources(finding.findingSources, {{"test", now->test.function->location}});
        const Origin edit = now && mayAgree ? suspectOfTest(context, *now, at) : Origin{};
        mayAgree = edit.certainty != Origin::Certainty::NoHistory
                   && (seen.size() == 1 || edit.commit.id == finding.origin.commit.id);
        finding.origin = mayAgree ? edit : Origin{};
    }
    finding.originIsLikely = finding.knowsOrigin();
}

} // namespace

std::vector<Finding> newFailureFindings(const ReviewContext& context,
                                        const std::vector<CellAddress>& cells)
{
    const Matrix& matrix = context.matrix;
    std::map<FindingKind, std::vector<Failure>> failures;
    for (const CellAddress at : cells) {
        const bool passed = matrix.change(at) == Change::Regression;
        failures[passed ? FindingKind::Regression : FindingKind::NewFailure].push_back({at});
    }
    std::vector<Finding> findings;
    for (const auto& [kind, ofKind] : failures) {
        for (const Cluster& cluster : clusterFailures(matrix, ofKind, context.stop)) {
            const auto example = headlineOf(matrix.message(cluster.representative));
            Finding finding{kind, cluster.cells};
            finding.detail = (example.empty() ? "fails with no message" : "\"" + example + "\"")
                             + (kind == FindingKind::Regression ? ", after passing at the base"
                                                                : ", with no pass at the base");
            finding.cause = cluster.signature;
            if (context.head)
                addTestsAndSuspect(context, finding);
            findings.push_back(std::move(finding));
        }
    }
    return findings;
}

} // namespace crosshatch
