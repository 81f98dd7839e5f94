#pragma once

#include <string>

namespace crosshatch {

/// Both are relative to the repository.
struct FileRename {
    std::string from;
    std::string to;
};

} // namespace crosshatch
