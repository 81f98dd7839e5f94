#pragma once

#include <filesystem>
#include <string_view>

namespace crosshatch {

/// Writes the bytes as they are. If that fails, an existing file keeps its contents. It keeps its
/// permissions in any case.
void saveFile(const std::filesystem::path& path, std::string_view bytes);

/// The absolute path that links lead to, also if nothing is there yet.
std::filesystem::path destinationOf(const std::filesystem::path& path);

} // namespace crosshatch
