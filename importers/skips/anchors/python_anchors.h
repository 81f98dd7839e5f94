#pragma once

#include "importers/skips/anchors/anchors.h"

namespace crosshatch {

AnchorFile pythonAnchors(std::string_view source);

} // namespace crosshatch
