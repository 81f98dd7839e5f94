#pragma once

#include "importers/results/columns/job_directory.h"
#include "importers/results/reports/configuration.h"
#include "models/domain/name_form.h"

namespace crosshatch {

struct ColumnChoice {
    std::string column;
    /// For the user, as in `folder "cuda"`.
    std::string reason;
    /// The test's parameter, as it stands in that column.
    DeviceParameter parameter;
};

inline constexpr std::string_view givenColumnReason = "--device";

/// Whether a column's reason is `--device` or a rule of the configuration, and no guess.
bool isUsersChoice(std::string_view reason);

/// Names that may be a backend we have never heard of, should a class end in one.
std::vector<std::string> candidateDevices(std::string_view path, std::string_view givenColumn);

/// Decides which column each report's tests belong to. It sees all reports before it answers, so
/// neither their order nor their sharding matters.
class ColumnChooser {
public:
    /// `givenColumn` overrides every guess, unless it is empty. The configuration must outlive it.
    ColumnChooser(std::string givenColumn, const Configuration& configuration);

    /// Whether the names around a report leave no need to look at its tests.
    bool isSettled(const ReportOrigin& origin) const;
    /// Adds a backend to the known ones.
    void trust(const std::string& device) { m_moreBackends.insert(device); }
    /// Notes that the run has a column of this device from an earlier import.
    void recall(const std::string& device) { m_earlierDevices.insert(device); }
    /// Notes that a report holds tests with this device in both class and name.
    void observe(const ReportOrigin& origin, const std::string& device);

    /// `device` is the test's own, or empty for a test that names none.
    ColumnChoice choose(const ReportOrigin& origin, const std::string& device) const;
    /// The same for a test with a device parameter, which is another fact than the machine's.
    ColumnChoice choose(const ReportOrigin& origin, const DeviceParameter& parameter) const;
    /// From the job's name alone; empty if that does not tell.
    std::string columnOf(const CiJob& job) const;

private:
    bool isBackend(const std::string& device) const;
    std::string backendAmong(const std::vector<std::string>& words) const;
    ColumnChoice fromRules(const ReportOrigin& origin) const;
    ColumnChoice fromNames(const ReportOrigin& origin) const;
    ColumnChoice fromTests(const ReportOrigin& origin, const std::string& device) const;
    std::string withAlias(const std::string& column) const;

    std::string m_givenColumn;
    const Configuration& m_configuration;
    std::set<std::string> m_moreBackends;
    /// The devices in the reports that no name places: by job, or by path where there is none.
    std::map<std::string, std::set<std::string>> m_devicesOfSource;
    std::set<std::string> m_looseDevices;
    std::set<std::string> m_earlierDevices;
    /// By folder path: the device whose name it shares with tests inside it.
    std::map<std::string, std::string, std::less<>> m_confirmedFolders;
};

} // namespace crosshatch
