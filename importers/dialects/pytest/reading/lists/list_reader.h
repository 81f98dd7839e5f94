#pragma once

#include "importers/python/project.h"
#include "models/domain/skip_list.h"

namespace crosshatch {

/// Adds the lists and tables that some files of a tree declare. Only those that may hold one are
/// read.
void readLists(python::Project& project, std::size_t tree, const std::vector<std::string>& paths,
               SkipLists& found, const std::stop_token& stop);

} // namespace crosshatch
