#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace crosshatch {

struct ColumnChoice {
    std::string column;
    /// For the user, as in `folder "cuda"`.
    std::string reason;
};

/// Decides which column each report's tests belong to. It sees all reports before it answers, so
/// neither their order nor their sharding matters.
class ColumnChooser {
public:
    /// `givenColumn` overrides every guess, unless it is empty.
    explicit ColumnChooser(std::string givenColumn) : m_givenColumn(std::move(givenColumn)) {}

    /// Names that may be a backend we have never heard of, should a class end in one.
    std::vector<std::string> candidateDevices(std::string_view path) const;
    /// Notes that a report holds tests with this device in both class and name.
    void observe(const std::string& path, const std::string& device);

    /// `device` is the test's own, or empty for a test that names none.
    ColumnChoice choose(const std::string& path, const std::string& device) const;

private:
    ColumnChoice fromFolders(std::string_view path) const;
    ColumnChoice fromNeighbours(const std::string& path) const;

    std::string m_givenColumn;
    /// Known devices of the reports that no folder places.
    std::map<std::string, std::set<std::string>> m_devicesOfReport;
    std::set<std::string> m_looseDevices;
    /// By folder path: the device whose name it shares with tests inside it.
    std::map<std::string, std::string, std::less<>> m_confirmedFolders;
};

} // namespace crosshatch
