#pragma once

#include "models/documents/document.h"
#include "models/triage/failures/clusters.h"
#include "models/triage/note_book.h"

namespace crosshatch {

/// "cpu 1, xpu 20".
std::string countsPerDevice(const Matrix& matrix, const Cluster& cluster);

/// With `listsCells` false, a cluster shows only its representative and the cells with notes.
Chapter clusterChapter(const Matrix& matrix, const NoteBook& notes,
                       std::span<const Cluster> clusters, bool listsCells);

/// A record for each cluster, which names its representative, or else for each of its cells.
void writeClusterRecords(const Matrix& matrix, const NoteBook& notes,
                         std::span<const Cluster> clusters, bool listsCells,
                         std::string_view filter, Format format, std::ostream& out);

} // namespace crosshatch
