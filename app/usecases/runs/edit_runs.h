#pragma once

#include <cstdint>
#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

namespace crosshatch {

// Each is one transaction. Bad input throws Error and changes nothing.

void renameRun(const std::filesystem::path& storeFile, const std::string& run,
               const std::string& newName, const std::stop_token& stop = {});

/// As `import --commit` does; an empty one means that it is not known.
void setRunCommit(const std::filesystem::path& storeFile, const std::string& run,
                  const std::string& commit, const std::stop_token& stop = {});

/// Notes stay: they belong to cells, in any run of the project.
void deleteRuns(const std::filesystem::path& storeFile, const std::vector<std::string>& runs,
                const std::stop_token& stop = {});

/// The notes that the runs show go with them. Returns how many the project gained.
std::size_t setProjectOfRuns(const std::filesystem::path& storeFile,
                             const std::vector<std::string>& runs, const std::string& project,
                             const std::stop_token& stop = {});

enum class NameEdit : std::uint8_t { Renamed, Merged };

/// Merges if the run has a column `newName`; that cannot be undone but by importing again. Notes
/// follow their cells, and later imports to the run follow the correction.
NameEdit renameColumn(const std::filesystem::path& storeFile, const std::string& run,
                      const std::string& column, const std::string& newName,
                      const std::stop_token& stop = {});

/// Merges if there is a project `newName`. Later imports from its repositories follow.
NameEdit renameProject(const std::filesystem::path& storeFile, const std::string& project,
                       const std::string& newName, const std::stop_token& stop = {});

} // namespace crosshatch
