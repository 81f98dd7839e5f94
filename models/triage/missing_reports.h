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
    MissingReports(const std::string& column, std::span<const ReportInfo> base,
                   std::span<const ReportInfo> head);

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
        std::size_t inHead = 0;
        bool damagedInHead = false;
    };

    struct Successors {
        std::size_t survivors = 0;
        std::size_t absent = 0;
        bool damaged = false;
        std::optional<bool> answer;
    };

    std::span<const ReportInfo> m_base;
    std::span<const ReportInfo> m_head;
    std::vector<Successors> m_successors;
    bool m_headHasFewer = false;
    /// By the reports' names, less what differs from run to run.
    std::map<std::string, Namesakes> m_namesakes;
};

} // namespace crosshatch
