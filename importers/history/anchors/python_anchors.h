#pragma once

#include "importers/history/anchors/anchors.h"

namespace crosshatch {

AnchorFile pythonAnchors(std::string_view source);

} // namespace crosshatch
