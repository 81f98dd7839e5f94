#pragma once

#include <filesystem>
#include <string_view>

namespace crosshatch {

/// Writes the bytes as they are. If that fails, an existing file keeps its contents.
void saveFile(const std::filesystem::path& path, std::string_view bytes);

} // namespace crosshatch
