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

MissingReports::MissingReports(const std::string& baseColumn, std::span<const ReportInfo> base,
                               const std::string& headColumn, std::span<const ReportInfo> head)
    : m_base(base), m_head(head), m_successors(base.size()), m_headOutcomes(head.size())
{
    // A failed job adds a report of its own, which makes up for no lost one.
    std::ptrdiff_t surplus = 0;
    for (const ReportInfo& report : base) {
        if (std::ranges::count(report.columns, baseColumn) > 0) {
            ++m_namesakes[stableName(report.path)].inBase;
            surplus += report.evidence == Evidence::JobLine ? 0 : 1;
        }
    }
    for (std::size_t at = 0; at < head.size(); ++at) {
        if (std::ranges::count(head[at].columns, headColumn) > 0) {
            Namesakes& namesakes = m_namesakes[stableName(head[at].path)];
            namesakes.headReports.push_back(at);
            namesakes.damagedInHead |= head[at].mayLackResults();
            surplus -= head[at].evidence == Evidence::JobLine ? 0 : 1;
        }
    }
    m_headHasFewer = surplus > 0;
}

/// It is empty, or its runner stopped at errors in collecting the tests.
bool MissingReports::ranNothing(std::size_t headReport) const
{
    const unsigned outcomes = m_headOutcomes[headReport];
    return outcomes == 0 || (outcomes & ~(1U << raw(Outcome::Skip))) == 1U << raw(Outcome::Error);
}

bool MissingReports::isMissingOrDamaged(ReportId base)
{
    Successors& successors = m_successors[raw(base)];
    if (!successors.answer) {
        const Namesakes& namesakes = m_namesakes[stableName(m_base[raw(base)].path)];
        // Shards are balanced anew for each run, so a few tests of a lost one turn up in others.
        const bool lost = namesakes.headReports.size() < namesakes.inBase
                          && (successors.survivors == 0
                              || (m_headHasFewer && successors.survivors < successors.absent));
        const bool isIdle =
            successors.survivors == 0
            && std::ranges::all_of(namesakes.headReports, [&](auto at) { return ranNothing(at); });
        successors.answer = lost || isIdle || successors.damaged || namesakes.damagedInHead;
    }
    return *successors.answer;
}

} // namespace crosshatch
