#pragma once

#include <string_view>

namespace crosshatch {

// Lists that are known by their paths alone, to those who read, write and trace them.

/// Whether any dialect takes the file for the marker of a test.
bool isMarkerFile(std::string_view path);
/// Whether it is named as a text file of node ids for `pytest --deselect`.
bool isDeselectFile(std::string_view path);

} // namespace crosshatch
