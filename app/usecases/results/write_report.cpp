#include "app/usecases/results/write_report.h"

#include "app/usecases/results/find_clusters.h"
#include "app/usecases/results/notes.h"
#include "app/usecases/results/review_change.h"
#include "models/documents/cell_grid.h"
#include "models/documents/cluster_report.h"
#include "models/documents/diff_report.h"
#include "models/documents/gap_report.h"
#include "models/documents/review_report.h"
#include "models/triage/query/selection.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// Writes records at once, and collects chapters for the formats that people read.
class ReportWriter {
public:
    ReportWriter(const Matrix& matrix, const Selection* selection, const ReportRequest& request,
                 std::ostream& out, const std::stop_token& stop)
        : m_matrix(matrix),
          m_selection(selection),
          m_request(request),
          m_out(out),
          m_stop(stop),
          m_notes(request.omitsNotes ? NoteBook() : loadNoteBook(request.store, matrix, stop)),
          m_isRecords(request.format == Format::Csv || request.format == Format::JsonLines)
    {
        if (m_isRecords && request.topics.size() != 1)
            throw Error("CSV and JSON Lines hold one report at a time; choose one with --only");
        // Or a slip in a gate's filter would let everything through.
        if (selection && selection->resultCount() == 0)
            m_written.warnings.push_back({"", "no result matches the filter"});
    }

    void add(ReportTopic topic)
    {
        switch (topic) {
        case ReportTopic::Review:
            return addReview();
        case ReportTopic::Diff:
            return addDiff();
        case ReportTopic::Gap:
            return addGap();
        case ReportTopic::Clusters:
            return addClusters();
        }
    }

    WrittenReport finish()
    {
        m_document.title =
            "Crosshatch: " + (m_matrix.base() ? runLabel(m_matrix.base()->info) + " → " : "")
            + runLabel(m_matrix.head().info);
        writeDocument(m_document, m_request.format, m_out);
        return std::move(m_written);
    }

private:
    void addReview()
    {
        const Review& review = m_written.review.emplace(
            reviewChange(m_matrix, m_request.sources, m_selection, m_stop));
        std::ranges::copy(review.warnings, std::back_inserter(m_written.warnings));
        if (!m_isRecords) {
            m_document.chapters.push_back(
                reviewChapter(m_matrix, m_notes, review.findings, review.limits, m_selection));
            return;
        }
        writeReviewRecords(m_matrix, m_notes, review.findings, m_request.format, m_out);
        for (const std::string& limit : review.limits)
            m_written.warnings.push_back({"", limit});
    }

    void addDiff()
    {
        if (!m_matrix.base())
            throw Error("a diff needs a base run to compare with");
        auto changed = m_matrix.changedCells();
        if (m_selection)
            std::erase_if(changed, [&](CellAddress at) { return !m_selection->keeps(at); });
        if (m_isRecords || (m_request.format == Format::Table && m_request.topics.size() == 1))
            writeDiffLines(m_matrix, m_notes, changed, m_request.format, m_out);
        else
            m_document.chapters.push_back(diffChapter(m_matrix, m_notes, changed));
    }

    void addGap()
    {
        const NameFacets facets(m_matrix, m_stop);
        const auto gap = measureGap(
            m_matrix, facets, referenceColumn(m_matrix, m_request.reference), m_selection, m_stop);
        if (!m_isRecords)
            m_document.chapters.push_back(
                gapChapter(m_matrix, m_notes, gap, m_request.axes, m_request.listsCells));
        else if (m_request.listsCells)
            writeGapCells(m_matrix, m_notes, gap, facets, m_request.format, m_out);
        else
            writeGapRecords(m_matrix, m_notes, gap, m_request.axes, m_request.format, m_out);
    }

    void addClusters()
    {
        const auto clusters = findClusters(m_request.store, m_matrix, m_selection, m_stop);
        // A page can fold them away.
        const bool listsCells = m_request.listsCells || m_request.format == Format::Html;
        if (m_isRecords)
            writeClusterRecords(m_matrix, m_notes, clusters, listsCells, m_request.format, m_out);
        else
            m_document.chapters.push_back(clusterChapter(m_matrix, m_notes, clusters, listsCells));
    }

    const Matrix& m_matrix;
    const Selection* m_selection;
    const ReportRequest& m_request;
    std::ostream& m_out;
    std::stop_token m_stop;
    NoteBook m_notes;
    bool m_isRecords;
    Document m_document;
    WrittenReport m_written;
};

} // namespace

WrittenReport writeReport(const Matrix& matrix, const Selection* selection,
                          const ReportRequest& request, std::ostream& out,
                          const std::stop_token& stop)
{
    ReportWriter writer(matrix, selection, request, out, stop);
    for (const ReportTopic topic : request.topics)
        writer.add(topic);
    return writer.finish();
}

} // namespace crosshatch
