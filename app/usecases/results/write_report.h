#pragma once

#include "app/usecases/results/review_change.h"
#include "models/documents/table.h"
#include "models/triage/gap/backend_gap.h"

#include <iosfwd>

namespace crosshatch {

enum class ReportTopic : std::uint8_t { Review, Diff, Gap, Clusters };

inline constexpr std::array<std::string_view, 4> reportTopicNames{"review", "diff", "gap",
                                                                  "clusters"};

struct ReportRequest {
    std::filesystem::path store;
    /// CSV and JSON Lines take only one. The first two need a comparison.
    std::vector<ReportTopic> topics;
    Format format = Format::Markdown;
    /// What made the selection, as the user gave it. The report names it.
    std::string filter;
    /// For the review.
    ChangeSources sources;
    /// For the gap. See referenceColumn().
    std::string reference;
    std::vector<GapAxis> axes{GapAxis::Kernel, GapAxis::Cause, GapAxis::File, GapAxis::Op,
                              GapAxis::Dtype};
    /// The gap and the clusters list every cell, not only their counts.
    bool listsCells = false;
    bool omitsNotes = false;
};

struct WrittenReport {
    /// Nothing unless it holds the review.
    std::optional<Review> review;
    std::vector<Diagnostic> warnings;
};

/// Reports on the cells that a selection keeps, or on all, with the users' notes.
WrittenReport writeReport(const Matrix& matrix, const Selection* selection,
                          const ReportRequest& request, std::ostream& out,
                          const std::stop_token& stop = {});

} // namespace crosshatch
