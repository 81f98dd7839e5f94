#pragma once

#include <filesystem>
#include <map>
#include <string_view>

namespace crosshatch {

/// The pytest plugin of packaging/recorder, by path. The build defines it.
std::map<std::string_view, std::string_view> recorderFiles();

/// Writes them into a folder, which is made if it is missing. Throws Error, and writes nothing, if
/// that would replace a file that is not the recorder's.
void writeRecorder(const std::filesystem::path& folder);

} // namespace crosshatch
