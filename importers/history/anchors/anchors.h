#pragma once

#include "models/suite/anchor.h"

namespace crosshatch {

enum class SiteFormat : std::uint8_t { Python, Cpp, Json, Patch, Lines, Marker };

SiteFormat siteFormatOf(std::string_view path);

/// The result points into `source`.
AnchorFile anchorsOf(std::string_view source, SiteFormat format);

AnchorFile pythonAnchors(std::string_view source);

} // namespace crosshatch
