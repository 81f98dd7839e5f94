#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace crosshatch {

/// How the runners of a suite, and of its vendors' ports, spell the path of one test file.
struct FileNaming {
    struct Original {
        std::string file;
        /// From 1. Where several ports of a file ran, the nearest keeps the row.
        int distance = 1;
    };

    /// The folder, with its slash, that a runner may be started in besides the top.
    std::string_view runnerFolder;
    /// Where a path holds it, the file's own path starts after it.
    std::string_view portsFolder;
    /// Takes off what only some runners put in front.
    void (*dropPrefixes)(std::string& file) = nullptr;
    /// The upstream file that a vendor's port stands for. Nothing for any other.
    std::optional<Original> (*originalOf)(const std::string& plainFile) = nullptr;
};

} // namespace crosshatch
