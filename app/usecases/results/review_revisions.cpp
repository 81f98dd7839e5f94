#include "app/usecases/results/review_revisions.h"

#include "app/usecases/sources/ledger.h"
#include "importers/history/anchors/anchors.h"
#include "importers/history/revision_range.h"
#include "models/domain/text.h"
#include "models/review/site_comparison.h"
#include "models/suite/backend.h"
#include "models/suite/gate_devices.h"

#include <algorithm>

namespace crosshatch {
namespace {

void keepChangesOn(const std::vector<std::string>& devices, RevisionReview& review)
{
    std::vector<std::string> backends;
    for (const std::string& device : devices) {
        const auto& backend = backends.emplace_back(lowered(backendOf(device)));
        // Or a slip in a gate's device would hide all that is written for the right one.
        if (!isKnownBackend(backend))
            throw Error("--device " + device, "is no backend that the sources can be asked about");
    }
    std::erase_if(review.changes, [&](const SiteChange& change) {
        return std::ranges::none_of(backends, [&](const std::string& backend) {
            return (change.before && mayActOn(change.before->gate, backend))
                   || (change.after && mayActOn(change.after->gate, backend));
        });
    });
    review.limits.push_back("Only the skips that may act on " + joined(devices, " or ")
                            + " are listed.");
}

} // namespace

RevisionReview reviewRevisions(const ChangeSources& sources,
                               const std::vector<std::string>& devices, const std::stop_token& stop)
{
    const Repository repository(sources.head.repository);
    SourceOptions ofBase = sources.head;
    ofBase.revision = sources.givenBaseIn(repository);
    const auto headCommit = sources.headIn(repository, {});
    Sources base(ofBase, "");
    Sources head(sources.head, "");
    RevisionReview review{sources.baseRevision, head.revisionLabel()};

    const auto tip = headCommit.empty() ? repository.head().value_or(ofBase.revision) : headCommit;
    if (const auto ahead = commitsBetween(repository, tip, ofBase.revision, stop); !ahead.empty())
        review.limits.push_back("The base has " + counted(ahead.size(), "commit")
                                + " that the head lacks, whose edits show here as if undone. Give "
                                  "the merge base to leave them out.");

    // All sites are read, since an edit of one helper changes what those in other files do.
    const Ledger before = readLedger(base, {}, nullptr, stop);
    const Ledger after = readLedger(head, {}, nullptr, stop);
    if (after.sites.empty() && !holdsSources(head, {}) && !holdsSources(base, {}))
        throw Error(sources.head.repository.string(), "has no test sources and no list to review");
    ChangeHistory history(commitHistoryOf(repository), ofBase.revision, headCommit, head.trees(),
                          stop);
    const AnchorReader readAnchors = [](const std::string& path, std::string_view text) {
        return anchorsOf(text, siteFormatOf(path));
    };
    ChangeSide oldSide(history.base(), before, readAnchors, stop);
    ChangeSide newSide(history.head(), after, readAnchors, stop);
    review.changes = compareSites({oldSide, newSide, history, stop});
    if (!devices.empty())
        keepChangesOn(devices, review);

    // What could not be read in a file that is as it was hides no change.
    const auto changed = history.changedFiles();
    for (const Ledger* ledger : {&after, &before}) {
        for (const Diagnostic& warning : ledger->warnings) {
            if (changed.contains(warning.where.substr(0, warning.where.find(':')))
                && std::ranges::count(review.warnings, warning) == 0)
                review.warnings.push_back(warning);
        }
    }
    return review;
}

} // namespace crosshatch
