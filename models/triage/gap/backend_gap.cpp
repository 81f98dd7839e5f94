#include "models/triage/gap/backend_gap.h"

#include "models/domain/error.h"
#include "models/domain/text.h"
#include "models/suite/device_parameters.h"
#include "models/triage/failures/failure_text.h"
#include "models/triage/query/selection.h"

#include <algorithm>
#include <unordered_map>

namespace crosshatch {
namespace {

void addToPart(GapPart& part, CellAddress at, std::optional<Shortfall> shortfall)
{
    ++part.expected;
    if (shortfall) {
        ++part.counts[*shortfall];
        part.cells.push_back(at);
    }
}

/// The parts of one axis, by the ids of their labels.
class GapTally {
public:
    void add(std::uint32_t label, CellAddress at, std::optional<Shortfall> shortfall)
    {
        m_parts.resize(std::max<std::size_t>(m_parts.size(), label + 1));
        addToPart(m_parts[label], at, shortfall);
    }

    std::vector<GapPart> finish(const StringTable& labels)
    {
        for (std::uint32_t label = 0; label < m_parts.size(); ++label)
            m_parts[label].label = labels[label];
        std::erase_if(m_parts, [](const GapPart& part) { return part.cells.empty(); });
        std::ranges::sort(m_parts, [](const GapPart& left, const GapPart& right) {
            return left.cells.size() != right.cells.size() ? left.cells.size() > right.cells.size()
                                                           : left.label < right.label;
        });
        return std::move(m_parts);
    }

private:
    std::vector<GapPart> m_parts;
};

class GapMeter {
public:
    GapMeter(const Matrix& matrix, const NameFacets& facets, std::uint32_t reference)
        : m_matrix(matrix), m_facets(facets), m_greenRows(matrix.rowsOf(reference))
    {
        std::erase_if(m_greenRows, [&](std::uint32_t row) {
            return !isGreen(matrix.after({row, reference}).outcome);
        });
        const TestCatalog& catalog = matrix.catalog();
        for (std::uint32_t group = 0; group < catalog.groups().size(); ++group)
            m_fileOfGroup.push_back(m_files.intern(catalog.group(GroupId{group}).file));
    }

    ColumnGap measure(std::uint32_t column, const Selection* selection)
    {
        notePresence(column);
        ColumnGap gap{column};
        GapTally files;
        GapTally ops;
        GapTally dtypes;
        GapTally causes;
        GapTally notRun;
        for (const std::uint32_t row : m_greenRows) {
            const CellAddress at{row, column};
            if (selection && !selection->keeps(at))
                continue;
            const auto shortfall = shortfallOf(m_matrix.after(at).outcome);
            if (const auto file = m_fileOfGroup[groupOf(row)]; !m_hasFile[file]) {
                notRun.add(file, at, shortfall);
                continue;
            }
            addToPart(gap.whole, at, shortfall);
            files.add(m_fileOfGroup[groupOf(row)], at, shortfall);
            ops.add(m_facets.opId(row), at, shortfall);
            dtypes.add(m_facets.dtypeId(row), at, shortfall);
            if (shortfall)
                causes.add(causeOf(at, *shortfall), at, shortfall);
        }
        gap.parts = {files.finish(m_files), ops.finish(m_facets.ops()),
                     dtypes.finish(m_facets.dtypes()), causes.finish(m_causes)};
        gap.filesNotRun = notRun.finish(m_files);
        return gap;
    }

private:
    std::uint32_t groupOf(std::uint32_t row) const { return raw(m_matrix.groupOf(row)); }

    void notePresence(std::uint32_t column)
    {
        m_hasGroup.assign(m_fileOfGroup.size(), false);
        m_hasFile.assign(m_files.size(), false);
        for (const std::uint32_t row : m_matrix.rowsOf(column))
            m_hasGroup[groupOf(row)] = m_hasFile[m_fileOfGroup[groupOf(row)]] = true;
    }

    std::uint32_t causeOf(CellAddress at, Shortfall shortfall)
    {
        if (shortfall == Shortfall::Absent) {
            return m_causes.intern(m_hasGroup[groupOf(at.row)]
                                       ? "absent: other tests of its class are here"
                                       : "absent: its class has no results here");
        }
        const auto [cause, isNew] =
            m_causeOfMessage[raw(shortfall)].try_emplace(m_matrix.after(at).message);
        if (isNew) {
            // A reason is about its device and dtype, which masking would take out of it.
            const auto text = shortfall == Shortfall::Failing
                                  ? m_masks.causeText(m_matrix.message(at))
                                  : m_masks.steadyText(m_matrix.message(at));
            cause->second = m_causes.intern(std::string(shortfallNames[raw(shortfall)]) + ": "
                                            + (text.empty() ? "no reason given" : text));
        }
        return cause->second;
    }

    const Matrix& m_matrix;
    const NameFacets& m_facets;
    /// On the reference.
    std::vector<std::uint32_t> m_greenRows;
    FailureMasks m_masks;
    StringTable m_files;
    StringTable m_causes;
    std::vector<std::uint32_t> m_fileOfGroup;
    std::vector<bool> m_hasGroup;
    std::vector<bool> m_hasFile;
    std::array<std::unordered_map<MessageId, std::uint32_t>, shortfallNames.size()>
        m_causeOfMessage;
};

/// Where the reference is the value of a parameter, the tests that lack the parameter have a column
/// of their own. That is no device, and so has no gap.
bool holdsOnlyTestsWithoutDevice(const Matrix& matrix, std::uint32_t column,
                                 std::uint32_t reference)
{
    const auto isParameter = [&](std::uint32_t one) {
        const auto& all = matrix.head().facts.columns;
        const auto facts = all.find(matrix.columns()[one].name);
        return facts != all.end()
               && std::ranges::any_of(facts->second.reasons, [](const auto& reason) {
                      return reason.starts_with(parameterReason);
                  });
    };
    if (!isParameter(reference) || isParameter(column))
        return false;
    return std::ranges::none_of(matrix.rowsOf(column), [&](std::uint32_t row) {
        return static_cast<bool>(matrix.after({row, reference}));
    });
}

} // namespace

std::optional<Shortfall> shortfallOf(Outcome outcome)
{
    if (isRed(outcome))
        return Shortfall::Failing;
    if (outcome == Outcome::Skip)
        return Shortfall::Skipped;
    if (outcome == Outcome::XFail)
        return Shortfall::ExpectedToFail;
    return outcome == Outcome::Absent ? std::optional(Shortfall::Absent) : std::nullopt;
}

std::size_t ColumnGap::testsNotRun() const
{
    std::size_t tests = 0;
    for (const GapPart& file : filesNotRun)
        tests += file.cells.size();
    return tests;
}

GapPart gapOfKernel(const Matrix& matrix, const MissingKernel& kernel, std::uint32_t reference)
{
    GapPart part{kernel.name};
    for (const CellAddress at : kernel.cells) {
        if (isGreen(matrix.after({at.row, reference}).outcome))
            addToPart(part, at, shortfallOf(matrix.after(at).outcome));
    }
    return part;
}

std::uint32_t referenceColumn(const Matrix& matrix, const std::string& given)
{
    const std::string& name = given.empty() ? matrix.head().facts.referenceBackend : given;
    std::optional<std::uint32_t> best;
    std::vector<std::string_view> names;
    const auto rank = [&](std::uint32_t column) {
        const auto& view = matrix.columns()[column];
        return std::tuple(view.name == "cuda", view.name == "cpu", view.outcomes[Outcome::Pass]);
    };
    for (std::uint32_t column = 0; column < matrix.columnCount(); ++column) {
        const auto& view = matrix.columns()[column];
        if (!view.head)
            continue;
        names.push_back(view.name);
        if (name.empty() ? !best || rank(column) > rank(*best)
                         : lowered(view.name) == lowered(name))
            best = column;
    }
    if (!best) {
        throw Error(matrix.head().info.name, "no column \"" + name + "\" to be the reference; "
                                                 + "there are: " + joined(names, ", "));
    }
    return *best;
}

BackendGap measureGap(const Matrix& matrix, const NameFacets& facets, std::uint32_t reference,
                      const Selection* selection, const std::stop_token& stop)
{
    BackendGap gap{reference};
    GapMeter meter(matrix, facets, reference);
    for (std::uint32_t column = 0; column < matrix.columnCount(); ++column) {
        throwIfStopped(stop);
        gap.kernels.push_back(rankMissingKernels(matrix, facets, column, selection));
        if (column == reference || !matrix.columns()[column].head
            || holdsOnlyTestsWithoutDevice(matrix, column, reference))
            continue;
        ColumnGap measured = meter.measure(column, selection);
        if (!selection || measured.whole.expected > 0 || !measured.filesNotRun.empty())
            gap.columns.push_back(std::move(measured));
    }
    return gap;
}

} // namespace crosshatch
