#pragma once

#include "models/patch/text/edit.h"

namespace crosshatch {

/// The hunks under the header that `git apply` reads. An empty file that comes or goes has none.
std::string diffOfFile(const std::string& path, FileFate fate, std::string_view hunks);

} // namespace crosshatch
