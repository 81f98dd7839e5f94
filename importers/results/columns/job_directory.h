#pragma once

#include "models/domain/report.h"

#include <map>
#include <optional>
#include <set>

namespace crosshatch {

/// All that may tell a report's column, but for its tests.
struct ReportOrigin {
    std::string path;
    JobKey key;
    std::optional<JobName> job;
    /// For the user, as in `job "..."`.
    std::string jobReason;
    bool rerunsDisabled = false;
    /// Null unless the recorder ran.
    std::shared_ptr<const Recording> recording;
};

/// Puts together what paths, reports and lists of jobs say of each job, by its id.
class JobDirectory {
public:
    void add(const CiJob& job);
    void add(const ReportInfo& report, bool rerunsDisabled);

    /// Complete once everything has been added.
    ReportOrigin originOf(const ReportInfo& report) const;
    /// Of a job that runs tests; else `job` is empty.
    static ReportOrigin originOf(const CiJob& job);

private:
    struct Known {
        std::string listedName;
        std::string reportedName;
        std::uint32_t attempt = 0;
        std::optional<JobName> artifact;
        bool rerunsDisabled = false;
    };

    std::map<std::int64_t, Known> m_jobs;
    /// Of the reports that show it but have no job.
    std::set<std::string> m_rerunDigests;
};

} // namespace crosshatch
