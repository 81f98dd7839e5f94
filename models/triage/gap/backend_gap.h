#pragma once

#include "models/triage/gap/missing_kernels.h"

namespace crosshatch {

class Selection;

/// How a test that passes on the reference falls short on another column.
enum class Shortfall : std::uint8_t { Failing, Skipped, ExpectedToFail, Absent };

inline constexpr std::array<std::string_view, 4> shortfallNames{"failing", "skipped", "xfail",
                                                                "absent"};

using ShortfallCounts = Counts<Shortfall, shortfallNames.size()>;

/// Nothing for an outcome that shows the test to pass.
std::optional<Shortfall> shortfallOf(Outcome outcome);

/// Some of one column's gap: all of it, or that of one file, operator, dtype or cause.
struct GapPart {
    /// Empty for the whole, and for the tests whose names tell no operator or dtype.
    std::string label;
    /// The tests here that pass on the reference. For a cause, only those in the gap.
    std::size_t expected = 0;
    ShortfallCounts counts;
    std::vector<CellAddress> cells;
};

enum class GapAxis : std::uint8_t { File, Op, Dtype, Cause, Kernel };

inline constexpr std::array<std::string_view, 5> gapAxisNames{"file", "op", "dtype", "cause",
                                                              "kernel"};

struct ColumnGap {
    std::uint32_t column = 0;
    GapPart whole;
    /// For each axis but the kernels, the parts that have a gap, largest first.
    std::array<std::vector<GapPart>, raw(GapAxis::Kernel)> parts;
    /// The files of which the column has no result. Their tests are no part of its gap.
    std::vector<GapPart> filesNotRun;

    const std::vector<GapPart>& by(GapAxis axis) const { return parts.at(raw(axis)); }
    /// How many tests of those files pass on the reference.
    std::size_t testsNotRun() const;
};

struct BackendGap {
    std::uint32_t reference = 0;
    /// The head's other columns.
    std::vector<ColumnGap> columns;
    /// By column of the matrix, the reference included.
    std::vector<std::vector<MissingKernel>> kernels;
};

/// The part of its column's gap that a kernel accounts for.
GapPart gapOfKernel(const Matrix& matrix, const MissingKernel& kernel, std::uint32_t reference);

/// The column of that name. For none: the one that the run names, else cuda, else cpu, else the one
/// with the most passes. Throws Error if the head has no such column.
std::uint32_t referenceColumn(const Matrix& matrix, const std::string& given = "");

/// With a selection, it counts only the cells that this keeps, and leaves out columns with none.
BackendGap measureGap(const Matrix& matrix, const NameFacets& facets, std::uint32_t reference,
                      const Selection* selection = nullptr, const std::stop_token& stop = {});

} // namespace crosshatch
