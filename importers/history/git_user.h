#pragma once

#include <filesystem>
#include <string>

namespace crosshatch {

struct GitUser {
    std::string name;
    std::string address;
};

/// The author that git would give a commit in that repository. Throws Error if it knows none.
GitUser gitUserIn(const std::filesystem::path& repository);

} // namespace crosshatch
