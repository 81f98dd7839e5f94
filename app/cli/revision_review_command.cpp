#include "app/cli/revision_review_command.h"

#include "app/usecases/results/review_revisions.h"
#include "models/documents/revision_report.h"
#include "models/domain/text.h"
#include "models/files/save_file.h"

#include <algorithm>
#include <sstream>

namespace crosshatch {

ExitStatus revisionReviewCommand(const ChangeSources& sources, Format format,
                                 const Options& options, const Console& console)
{
    if (sources.head.repository.empty() || sources.baseRevision.empty())
        throw Error("review needs two runs, BASE and HEAD, or else --repo and --base-rev to "
                    "compare the skips of two revisions");
    if (!options.filter.empty())
        throw Error("--filter keeps cells, so it needs runs");
    for (const std::string& name : options.failOn) {
        if (std::ranges::count(siteChangeNames, name) == 0)
            throw Error("--fail-on " + name + " needs two runs; without them it takes "
                        + joined(siteChangeNames, ", "));
    }
    const RevisionReview review = reviewRevisions(sources, options.devices);
    std::ostringstream file;
    writeRevisionReview(review, format, options.writesToFile() ? file : console.out);
    if (options.writesToFile())
        saveFile(options.output, file.view());
    console.warn(review.warnings);
    for (const std::string& limit : review.limits) {
        if (isForPrograms(format))
            console.warn({{"", limit}});
    }
    if (std::ranges::any_of(review.changes, [&](const SiteChange& change) {
            return std::ranges::count(options.failOn, nameOf(change.kind)) > 0;
        }))
        return ExitStatus::FailOnMatched;
    if (!options.failOn.empty() && !review.warnings.empty() && !options.allowsUnread)
        throw Error("some of the changed files were not read in full, so --fail-on cannot judge; "
                    "--allow-unread passes the rest");
    return ExitStatus::Done;
}

} // namespace crosshatch
