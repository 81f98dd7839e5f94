#include "models/triage/missing_reports.h"

#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// The file's name without the hashes, job numbers and time stamps in it.
std::string stableName(std::string_view path)
{
    auto words = split(afterLast(path, '/'), "-_.");
    std::erase_if(words, [](std::string_view word) {
        return word.size() >= 8 && word.find_first_not_of("0123456789abcdef") == word.npos;
    });
    return joined(words, "-");
}

} // namespace

MissingReports::MissingReports(const std::string& column, std::span<const ReportInfo> base,
                               std::span<const ReportInfo> head)
    : m_base(base), m_head(head), m_successors(base.size())
{
    const auto inColumn = [&](const ReportInfo& report) {
        return std::ranges::count(report.columns, column) > 0;
    };
    m_headHasFewer = std::ranges::count_if(head, inColumn) < std::ranges::count_if(base, inColumn);
    for (const ReportInfo& report : base) {
        if (inColumn(report))
            ++m_namesakes[stableName(report.path)].inBase;
    }
    for (const ReportInfo& report : head) {
        if (inColumn(report)) {
            Namesakes& namesakes = m_namesakes[stableName(report.path)];
            ++namesakes.inHead;
            namesakes.damagedInHead |= report.mayLackResults();
        }
    }
}

bool MissingReports::isMissingOrDamaged(ReportId base)
{
    Successors& successors = m_successors[raw(base)];
    if (!successors.answer) {
        const Namesakes& namesakes = m_namesakes[stableName(m_base[raw(base)].path)];
        // Shards are balanced anew for each run, so a few tests of a lost one turn up in others.
        const bool lost = namesakes.inHead < namesakes.inBase
                          && (successors.survivors == 0
                              || (m_headHasFewer && successors.survivors < successors.absent));
        successors.answer = lost || successors.damaged || namesakes.damagedInHead;
    }
    return *successors.answer;
}

} // namespace crosshatch
