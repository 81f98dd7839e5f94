#pragma once

#include "models/domain/report.h"

#include <map>

namespace crosshatch {

/// Gives the tests of one report the files and names that they have in any other process.
class StableNames {
public:
    struct Name {
        std::string_view stable;
        /// As reported, if that holds memory addresses; else empty.
        std::string_view withAddresses;
    };

    /// The report must outlive it.
    explicit StableNames(const Report& report);

    /// Under pytest-cpp, the program that the report takes for a Python module.
    const std::string& fileOf(std::uint32_t group) const { return m_files[group]; }
    /// Empty for such a program, whose name the report may have taken for a class.
    std::string_view classOf(std::uint32_t group) const;
    Name nameOf(const Record& record) const;

private:
    using Test = std::pair<std::uint32_t, std::uint32_t>;

    void findPrograms();
    void dropWorkerGroups();
    void dropAddresses();

    const Report& m_report;
    std::vector<std::string> m_files;
    std::vector<bool> m_isProgram;
    /// The few names that change.
    std::map<Test, std::string> m_withoutWorkerGroup;
    std::map<Test, std::string> m_withoutAddresses;
};

} // namespace crosshatch
