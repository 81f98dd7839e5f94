#pragma once

#include "app/usecases/open_results.h"

namespace crosshatch {

/// `files` are those of resources/example, by relative path. They are unpacked once for each
/// version of them. The request imports the base and the head into a store of their own.
OpenRequest unpackExample(const std::map<std::string, std::string>& files);

} // namespace crosshatch
