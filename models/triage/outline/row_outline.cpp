#include "models/triage/outline/row_outline.h"

#include "models/triage/operators/name_facets.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace crosshatch {

Outcome Tally::worst() const
{
    Outcome found = Outcome::Absent;
    for (const Outcome outcome : reportedOutcomes) {
        if ((*this)[outcome] > 0 && severity(outcome) > severity(found))
            found = outcome;
    }
    return found;
}

bool isAlarming(const Matrix& matrix, CellAddress at)
{
    if (!matrix.base())
        return isRed(matrix.after(at).outcome);
    return isNewlyBroken(matrix.change(at)) || matrix.change(at) == Change::NoBaseline;
}

std::uint8_t urgencyRank(const Matrix& matrix, CellAddress at)
{
    using enum Change;
    constexpr std::array order{Regression,   NewFailure,  NoBaseline, Muted, StaleXFail,
                               Flaky,        NotReported, Vanished,   Fixed, Unmuted,
                               StillFailing, Added,       None};
    static_assert(order.size() == changeNames.size());
    if (!matrix.base())
        return static_cast<std::uint8_t>(severity(Outcome::Fail)
                                         - severity(matrix.after(at).outcome));
    return static_cast<std::uint8_t>(std::ranges::find(order, matrix.change(at)) - order.begin());
}

class RowOutline::Builder {
public:
    using Rows = std::span<const std::uint32_t>;

    std::vector<Entry> flat(Rows rows, std::uint8_t depth) const
    {
        std::vector<Entry> entries(rows.size());
        if (!arrangement.sortColumn && !arrangement.worstFirst) {
            std::ranges::transform(rows, entries.begin(), [&](auto row) {
                return Entry{row, depth};
            });
        } else {
            // A counting sort: there are few ranks, and it keeps the order of names within each.
            std::vector<std::uint8_t> ranks(rows.size());
            std::ranges::transform(rows, ranks.begin(), [&](auto row) { return rankOf(row); });
            std::array<std::size_t, rankCount + 1> next{};
            for (const auto rank : ranks)
                ++next[rank + 1];
            std::partial_sum(next.begin(), next.end(), next.begin());
            for (std::size_t at = 0; at < rows.size(); ++at)
                entries[next[ranks[at]]++] = {rows[at], depth};
        }
        if (arrangement.reversed)
            std::ranges::reverse(entries);
        return entries;
    }

    std::vector<Entry> files(Rows rows)
    {
        return grouped(
            rows, 0, [&](auto row) { return placeOf(row).file; }, Group::Level::File,
            &Builder::classes);
    }

    const Matrix& matrix;
    const Selection& kept;
    const NameFacets& facets;
    const RowArrangement& arrangement;
    const std::stop_token& stop;
    std::vector<Group>& groups;

private:
    static constexpr std::size_t rankCount = 2 * outcomeNames.size();

    static_assert(changeNames.size() <= rankCount);

    std::uint8_t urgencyOf(Entry entry) const
    {
        std::uint8_t best = rankCount - 1;
        if (entry.isGroup) {
            for (const Entry child : groups[entry.index].children)
                best = std::min(best, urgencyOf(child));
            return best;
        }
        for (CellAddress at{entry.index, 0}; at.column < matrix.columnCount(); ++at.column) {
            if (kept.keeps(at))
                best = std::min(best, urgencyRank(matrix, at));
        }
        return best;
    }

    void sortByUrgency(std::vector<Entry>& entries) const
    {
        std::array<std::vector<Entry>, rankCount> byRank;
        for (const Entry entry : entries)
            byRank[urgencyOf(entry)].push_back(entry);
        entries.clear();
        for (const auto& some : byRank)
            entries.insert(entries.end(), some.begin(), some.end());
    }

    std::uint8_t rankOf(std::uint32_t row) const
    {
        if (!arrangement.sortColumn)
            return urgencyOf({row});
        const CellAddress at{row, *arrangement.sortColumn};
        const auto badness =
            severity(matrix.after(at).outcome) + (isAlarming(matrix, at) ? rankCount / 2 : 0);
        return static_cast<std::uint8_t>(rankCount - 1 - badness);
    }

    TestGroup placeOf(std::uint32_t row) const
    {
        return matrix.catalog().placeOf(matrix.rows()[row].test);
    }

    std::vector<Entry> classes(Rows rows, std::uint8_t depth)
    {
        const auto nameOfClass = [&](auto row) {
            return testLabel({"", placeOf(row).suites, ""}, placeOf(row).className);
        };
        return grouped(rows, depth, nameOfClass, Group::Level::Class, &Builder::functions);
    }

    std::vector<Entry> functions(Rows rows, std::uint8_t depth)
    {
        // The variants of test_out lie on both sides of test_out_warning.
        const auto functionOf = [&](std::uint32_t row) { return facets.function(row); };
        std::vector<std::uint32_t> sorted(rows.begin(), rows.end());
        if (!std::ranges::is_sorted(sorted, {}, functionOf))
            std::ranges::stable_sort(sorted, {}, functionOf);
        return grouped(sorted, depth, functionOf, Group::Level::Function, &Builder::flat);
    }

    /// Makes a group of each run of rows with one label, unless the label is empty.
    template <typename LabelOf, typename Within>
    std::vector<Entry> grouped(Rows rows, std::uint8_t depth, LabelOf labelOf, Group::Level level,
                               Within within)
    {
        std::vector<Entry> entries;
        while (!rows.empty()) {
            throwIfStopped(stop);
            const auto label = labelOf(rows.front());
            const Rows run(rows.begin(), std::ranges::partition_point(rows, [&](auto row) {
                               return labelOf(row) == label;
                           }));
            rows = rows.subspan(run.size());
            if (label.empty() || (level == Group::Level::Function && run.size() == 1)) {
                std::ranges::copy((this->*within)(run, depth), std::back_inserter(entries));
                continue;
            }
            Group group{level, std::string(label), (this->*within)(run, depth + 1)};
            addUp(group);
            entries.push_back({static_cast<std::uint32_t>(groups.size()), depth, true});
            groups.push_back(std::move(group));
        }
        if (arrangement.sortColumn)
            std::ranges::stable_sort(entries, std::greater(),
                                     [&](Entry entry) { return weightOf(entry); });
        else if (arrangement.worstFirst)
            sortByUrgency(entries);
        if (arrangement.reversed)
            std::ranges::reverse(entries);
        return entries;
    }

    Tally tallyOf(Entry entry, std::uint32_t column) const
    {
        if (entry.isGroup)
            return groups[entry.index].tallies[column];
        const CellAddress at{entry.index, column};
        Tally tally{{}, isAlarming(matrix, at), kept.keeps(at)};
        tally.outcomes[raw(matrix.after(at).outcome)] = 1;
        return tally;
    }

    std::tuple<std::uint32_t, int, std::uint32_t> weightOf(Entry entry) const
    {
        const Tally tally = tallyOf(entry, *arrangement.sortColumn);
        return {tally.alarming, severity(tally.worst()), tally[tally.worst()]};
    }

    void addUp(Group& group) const
    {
        group.tallies.resize(matrix.columnCount());
        for (const Entry child : group.children) {
            group.testCount += child.isGroup ? groups[child.index].testCount : 1;
            for (std::uint32_t column = 0; column < matrix.columnCount(); ++column) {
                Tally& sum = group.tallies[column];
                const Tally part = tallyOf(child, column);
                std::ranges::transform(sum.outcomes, part.outcomes, sum.outcomes.begin(),
                                       std::plus());
                sum.alarming += part.alarming;
                sum.kept += part.kept;
            }
        }
    }
};

RowOutline::RowOutline(const Matrix& matrix, const Selection& kept, const NameFacets& facets,
                       const RowArrangement& arrangement, const std::stop_token& stop)
{
    Builder builder{matrix, kept, facets, arrangement, stop, m_groups};
    m_roots = arrangement.grouped ? builder.files(kept.rows()) : builder.flat(kept.rows(), 0);
}

std::vector<RowOutline::Entry> RowOutline::pathTo(std::uint32_t row) const
{
    std::vector<Entry> path;
    const auto search = [&](const auto& self, const std::vector<Entry>& entries) -> bool {
        for (const Entry entry : entries) {
            if (entry.isGroup ? self(self, m_groups[entry.index].children) : entry.index == row) {
                path.insert(path.begin(), entry);
                return true;
            }
        }
        return false;
    };
    search(search, m_roots);
    return path;
}

} // namespace crosshatch
