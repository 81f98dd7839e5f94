#pragma once

#include "models/domain/skip_list.h"

namespace crosshatch {

/// Adds a JSON file, if it is a list of disabled or slow tests.
void readJsonList(const std::shared_ptr<const SourceFile>& file, SkipLists& found);

} // namespace crosshatch
