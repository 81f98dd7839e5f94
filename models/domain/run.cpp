#include "models/domain/run.h"

#include <algorithm>

namespace crosshatch {

std::set<std::pair<std::string, std::string>> RunTexts::placedReports() const
{
    std::set<std::pair<std::string, std::string>> placed;
    for (const ReportInfo& report : reports) {
        for (const std::string& column : report.columns)
            placed.emplace(report.digest, column);
    }
    return placed;
}

bool RunTexts::hasDeviceParameters() const
{
    return std::ranges::any_of(nameForms, [](auto& one) { return !one.parameter.name.empty(); });
}

void Column::add(std::span<const Attempt> attempts, std::span<const ReportInfo> reports)
{
    forEachCell(attempts, [&](std::span<const Attempt> cell) {
        const auto [outcome, shown] = verdictOf(cell, reports);
        set(shown->test, {shown->nameForm, shown->message, shown->report, outcome});
    });
}

void Column::set(TestId test, Cell cell)
{
    const std::size_t chunk = raw(test) / testsPerChunk;
    if (m_chunks.size() <= chunk)
        m_chunks.resize(chunk + 1);
    if (m_chunks[chunk].empty())
        m_chunks[chunk].resize(testsPerChunk);
    m_chunks[chunk][raw(test) % testsPerChunk] = cell;
}

std::vector<TestId> Column::tests() const
{
    std::vector<TestId> all;
    for (std::size_t chunk = 0; chunk < m_chunks.size(); ++chunk) {
        for (std::size_t at = 0; at < m_chunks[chunk].size(); ++at) {
            if (m_chunks[chunk][at])
                all.push_back(TestId{static_cast<std::uint32_t>(chunk * testsPerChunk + at)});
        }
    }
    return all;
}

const Column* Run::column(std::string_view name) const
{
    const auto found = std::ranges::find(columns, name, &Column::name);
    return found == columns.end() ? nullptr : &*found;
}

OutcomeCounts countVerdicts(std::span<const Attempt> attempts, std::span<const ReportInfo> reports)
{
    OutcomeCounts counts;
    forEachCell(attempts,
                [&](std::span<const Attempt> cell) { ++counts[verdictOf(cell, reports).outcome]; });
    return counts;
}

} // namespace crosshatch
