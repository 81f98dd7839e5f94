#include "models/documents/cluster_report.h"

#include "models/documents/cell_grid.h"
#include "models/documents/records.h"
#include "models/domain/text.h"
#include "models/triage/failures/failure_text.h"

#include <algorithm>

namespace crosshatch {
namespace {

Section clusterSection(const Matrix& matrix, const NoteBook& notes, const Cluster& cluster,
                       bool listsCells)
{
    Section section{counted(cluster.cells.size(), "cell") + ": " + cluster.signature};
    std::string facts = "On " + countsPerDevice(matrix, cluster) + ".";
    if (cluster.newlyBroken > 0)
        facts += " New since the base: " + std::to_string(cluster.newlyBroken) + ".";
    if (!cluster.frame.empty())
        facts += " Raised in " + cluster.frame + ".";
    section.blocks.emplace_back(std::move(facts));
    section.blocks.emplace_back(
        Excerpt{"For example, " + matrix.reported(cluster.representative).nodeId(),
                headlineOf(matrix.message(cluster.representative))});
    addNotedCells(matrix, notes, cluster.cells, listsCells, section);
    section.folded = listsCells;
    return section;
}

} // namespace

std::string countsPerDevice(const Matrix& matrix, const Cluster& cluster)
{
    std::vector<std::string> counts;
    for (std::uint32_t column = 0; column < matrix.columnCount(); ++column) {
        if (cluster.counts[column] > 0)
            counts.push_back(matrix.columns()[column].name + " "
                             + std::to_string(cluster.counts[column]));
    }
    return joined(counts, ", ");
}

Chapter clusterChapter(const Matrix& matrix, const NoteBook& notes,
                       std::span<const Cluster> clusters, bool listsCells)
{
    Chapter chapter{"Failure clusters of " + runLabel(matrix.head().info), {Section{}}};
    std::size_t cells = 0;
    for (const Cluster& cluster : clusters) {
        cells += cluster.cells.size();
        chapter.sections.push_back(clusterSection(matrix, notes, cluster, listsCells));
    }
    chapter.sections.front().blocks.emplace_back(
        cells == 0
            ? "Nothing fails."
            : counted(cells, "red cell") + " in " + counted(clusters.size(), "cluster") + ".");
    return chapter;
}

void writeClusterRecords(const Matrix& matrix, const NoteBook& notes,
                         std::span<const Cluster> clusters, bool listsCells,
                         std::string_view filter, Format format, std::ostream& out)
{
    RecordWriter records(format, out,
                         cellKeys({"cluster", "signature", "frame", "cells", "counts", "message",
                                   "notes", "filter"}));
    std::size_t number = 0;
    for (const Cluster& cluster : clusters) {
        ++number;
        JsonObject counts;
        for (std::uint32_t column = 0; column < matrix.columnCount(); ++column) {
            if (cluster.counts[column] > 0)
                counts.add(matrix.columns()[column].name, cluster.counts[column]);
        }
        const auto flat = countsPerDevice(matrix, cluster);
        for (const CellAddress at :
             listsCells ? std::span(cluster.cells) : std::span(&cluster.representative, 1)) {
            records.cell(matrix, at)
                .number(number)
                .text(cluster.signature)
                .textOrNull(cluster.frame);
            records.number(cluster.cells.size()).nested(counts, flat).text(matrix.message(at));
            records.textOrNull(listsCells ? noteOn(notes, at) : notesOn(notes, cluster.cells));
            records.textOrNull(filter).end();
        }
    }
}

} // namespace crosshatch
