#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace crosshatch {

struct ProjectSummary {
    std::string name;
    std::size_t runs = 0;
    std::size_t notes = 0;
    std::vector<std::string> remotes;
    /// The folders that it was imported from.
    std::vector<std::string> checkouts;
};

/// Sorted by name.
std::vector<ProjectSummary> listProjects(const std::filesystem::path& storeFile);

} // namespace crosshatch
