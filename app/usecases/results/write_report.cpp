#include "app/usecases/results/write_report.h"

#include "app/usecases/results/find_clusters.h"
#include "app/usecases/results/notes.h"
#include "models/documents/cell_grid.h"
#include "models/documents/cluster_report.h"
#include "models/documents/diff_report.h"
#include "models/documents/gap_report.h"
#include "models/documents/review_report.h"
#include "models/triage/query/selection.h"

#include <algorithm>

namespace crosshatch {

WrittenReport writeReport(const Matrix& matrix, const Selection* selection,
                          const ReportRequest& request, std::ostream& out,
                          const std::stop_token& stop)
{
    const Format format = request.format;
    const auto notes = request.omitsNotes ? NoteBook() : loadNoteBook(request.store, matrix, stop);
    // Records are written at once, and chapters are collected for the formats that people read.
    const bool isRecords = isForPrograms(format);
    if (isRecords && request.topics.size() != 1)
        throw Error("CSV and JSON Lines hold one report at a time; choose one with --only");
    WrittenReport written;
    // Or a slip in a gate's filter would let everything through.
    if (selection && selection->resultCount() == 0)
        written.warnings.push_back({"", "no result matches the filter"});

    std::vector<Chapter> chapters;
    for (const ReportTopic topic : request.topics) {
        switch (topic) {
        case ReportTopic::Review: {
            const Review& review =
                written.review.emplace(reviewChange(matrix, request.sources, selection, stop));
            std::ranges::copy(review.warnings, std::back_inserter(written.warnings));
            if (!isRecords) {
                chapters.push_back(reviewChapter(matrix, notes, review));
                break;
            }
            writeReviewRecords(matrix, notes, review.findings, request.filter, format, out);
            for (const std::string& limit : review.limits)
                written.warnings.push_back({"", limit});
            break;
        }
        case ReportTopic::Diff: {
            if (!matrix.base())
                throw Error("a diff needs a base run to compare with");
            auto changed = matrix.changedCells();
            if (selection)
                std::erase_if(changed, [&](CellAddress at) { return !selection->keeps(at); });
            const ChangeVerdict verdict = verdictOnChange(matrix, selection);
            if (isRecords || (format == Format::Table && request.topics.size() == 1))
                writeDiffLines(matrix, notes, changed, verdict, request.filter, format, out);
            else
                chapters.push_back(diffChapter(matrix, notes, changed, verdict));
            break;
        }
        case ReportTopic::Gap: {
            const NameFacets facets(matrix, stop);
            const auto gap = measureGap(matrix, facets, referenceColumn(matrix, request.reference),
                                        selection, stop);
            if (!isRecords)
                chapters.push_back(
                    gapChapter(matrix, notes, gap, request.axes, request.listsCells));
            else if (request.listsCells)
                writeGapCells(matrix, notes, gap, facets, request.filter, format, out);
            else
                writeGapRecords(matrix, notes, gap, request.axes, request.filter, format, out);
            break;
        }
        case ReportTopic::Clusters: {
            const auto clusters = findClusters(request.store, matrix, selection, stop);
            // A page can fold them away.
            const bool listsCells = request.listsCells || format == Format::Html;
            if (isRecords)
                writeClusterRecords(matrix, notes, clusters, listsCells, request.filter, format,
                                    out);
            else
                chapters.push_back(clusterChapter(matrix, notes, clusters, listsCells));
            break;
        }
        }
    }
    // Each chapter may be read, or pasted, without the others.
    for (Chapter& chapter : chapters) {
        if (auto& lead = chapter.sections.front().blocks; !request.filter.empty())
            lead.insert(lead.begin(), filterNotice(request.filter));
    }
    const auto base = matrix.base() ? runLabel(matrix.base()->info) + " → " : "";
    writeDocument({"Crosshatch: " + base + runLabel(matrix.head().info), std::move(chapters)},
                  format, out);
    return written;
}

} // namespace crosshatch
