#pragma once

#include "models/domain/report.h"

#include <map>
#include <optional>
#include <span>

namespace crosshatch {

/// Tells, for one column, whether the head still has an intact successor of a base report. Only
/// then does a test's absence mean that it is gone.
class MissingReports {
public:
    MissingReports(const std::string& baseColumn, std::span<const ReportInfo> base,
                   const std::string& headColumn, std::span<const ReportInfo> head);

    /// The head has this outcome from that report.
    void noteResult(ReportId head, Outcome outcome)
    {
        m_headOutcomes[raw(head)] |= 1U << raw(outcome);
    }
    /// A test of that base report is in this head report. Note all before asking.
    void noteSurvivor(ReportId base, ReportId head)
    {
        Successors& successors = m_successors[raw(base)];
        ++successors.survivors;
        successors.damaged |= m_head[raw(head)].mayLackResults();
    }
    /// A test of that base report has no result at the head.
    void noteAbsence(ReportId base) { ++m_successors[raw(base)].absent; }
    bool isMissingOrDamaged(ReportId base);

private:
    struct Namesakes {
        std::size_t inBase = 0;
        bool damagedInHead = false;
        std::vector<std::size_t> headReports;
    };

    struct Successors {
        std::size_t survivors = 0;
        std::size_t absent = 0;
        bool damaged = false;
        std::optional<bool> answer;
    };

    bool ranNothing(std::size_t headReport) const;

    std::span<const ReportInfo> m_base;
    std::span<const ReportInfo> m_head;
    std::vector<Successors> m_successors;
    /// By report: a bit for each outcome that it holds.
    std::vector<std::uint8_t> m_headOutcomes;
    bool m_headHasFewer = false;
    /// By the reports' names, less what differs from run to run.
    std::map<std::string, Namesakes> m_namesakes;
};

} // namespace crosshatch
