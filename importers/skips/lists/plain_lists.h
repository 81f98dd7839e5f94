#pragma once

#include "models/domain/list_files.h"
#include "models/domain/skip_list.h"

namespace crosshatch {

/// Whether the file is in a folder such as test/dynamo_expected_failures.
bool isMarkerFile(std::string_view path);
/// Adds the markers among some paths of one tree, which are sorted.
void readMarkers(const std::vector<std::string>& paths, bool inRepository, SkipLists& found);

/// Whether it is named as a text file of node ids for `pytest --deselect`.
bool isDeselectFile(std::string_view path);
void readDeselectFile(const std::shared_ptr<const SourceFile>& file, SkipLists& found);

} // namespace crosshatch
