#pragma once

#include "models/triage/operators/name_facets.h"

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

enum class GapAxis : std::uint8_t { File, Op, Dtype, Cause };

inline constexpr std::array<std::string_view, 4> gapAxisNames{"file", "op", "dtype", "cause"};

struct ColumnGap {
    std::uint32_t column = 0;
    GapPart whole;
    /// For each axis, the parts that have a gap, largest first.
    std::array<std::vector<GapPart>, gapAxisNames.size()> parts;

    const std::vector<GapPart>& by(GapAxis axis) const { return parts[raw(axis)]; }
};

struct BackendGap {
    std::uint32_t reference = 0;
    /// The head's other columns.
    std::vector<ColumnGap> columns;
};

/// The column of that name. For none: the one that the run names, else cuda, else cpu, else the one
/// with the most passes. Throws Error if the head has no such column.
std::uint32_t referenceColumn(const Matrix& matrix, const std::string& given = "");

/// With a selection, it counts only the cells that this keeps, and leaves out columns with none.
BackendGap measureGap(const Matrix& matrix, const NameFacets& facets, std::uint32_t reference,
                      const Selection* selection = nullptr, const std::stop_token& stop = {});

} // namespace crosshatch
