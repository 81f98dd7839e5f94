#pragma once

#include "models/domain/skip_list.h"

// Files of patterns for `--gtest_filter`. A list's key is the backend that its path names, if any.
namespace crosshatch::googletest {

inline constexpr std::string_view filterListName = "gtest-filter";
inline constexpr std::string_view filterFlag = "--gtest_filter=";
/// The backend of a test's column. Unlike its device, this tells ROCm from CUDA.
inline constexpr const char* backendFact = "<backend>";

bool isFilterFile(std::string_view path);
/// Whether a line is excluded even without a minus.
bool isExclusionFile(std::string_view path);
/// Adds nothing for a file that holds something else.
void readFilterList(const std::shared_ptr<const SourceFile>& file, SkipLists& found);

} // namespace crosshatch::googletest
