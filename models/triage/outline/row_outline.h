#pragma once

#include "models/triage/query/selection.h"

namespace crosshatch {

class NameFacets;

struct RowArrangement {
    /// By file, class and test function.
    bool grouped = false;
    /// The worst rows of this column come first. Without one, the order is by file, class and name.
    std::optional<std::uint32_t> sortColumn;
    bool reversed = false;
    /// Without a sort column, rows go by the most urgent of their kept cells.
    bool worstFirst = false;

    bool operator==(const RowArrangement&) const = default;
};

/// What the tests of a group came to in one column.
struct Tally {
    std::array<std::uint32_t, outcomeNames.size()> outcomes{};
    std::uint32_t alarming = 0;
    std::uint32_t kept = 0;

    std::uint32_t operator[](Outcome outcome) const { return outcomes[raw(outcome)]; }
    /// The most severe outcome that it has.
    Outcome worst() const;
};

/// What a user looks at first: red, unless a base shows that it is not newly so.
bool isAlarming(const Matrix& matrix, CellAddress at);

/// Zero for the cells to look at first: by their change, or without a base by their outcome.
std::uint8_t urgencyRank(const Matrix& matrix, CellAddress at);

/// The kept rows of a matrix in the order that they are shown, as a list or as a tree.
class RowOutline {
public:
    struct Entry {
        /// Of a group, or else of a matrix row.
        std::uint32_t index = 0;
        std::uint8_t depth = 0;
        bool isGroup = false;

        bool operator==(const Entry&) const = default;
    };

    struct Group {
        enum class Level : std::uint8_t { File, Class, Function };

        Level level = Level::File;
        std::string label;
        std::vector<Entry> children;
        std::uint32_t testCount = 0;
        /// One for each column.
        std::vector<Tally> tallies;
    };

    RowOutline() = default;
    RowOutline(const Matrix& matrix, const Selection& kept, const NameFacets& facets,
               const RowArrangement& arrangement, const std::stop_token& stop = {});

    const std::vector<Entry>& roots() const { return m_roots; }
    const std::vector<Group>& groups() const { return m_groups; }

    /// Calls `visit` with each matrix row at or under the entry.
    template <typename Visit>
    void forEachRow(Entry entry, Visit&& visit) const
    {
        if (!entry.isGroup)
            return visit(entry.index);
        for (const Entry child : m_groups[entry.index].children)
            forEachRow(child, visit);
    }

    /// The groups around a row, outermost first, and then the row. Empty if it is not kept.
    std::vector<Entry> pathTo(std::uint32_t row) const;

private:
    class Builder;

    std::vector<Entry> m_roots;
    std::vector<Group> m_groups;
};

} // namespace crosshatch
