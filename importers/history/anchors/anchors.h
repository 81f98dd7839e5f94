#pragma once

#include "models/suite/anchor.h"

namespace crosshatch {

struct OtherLanguage;

struct SiteFormat {
    enum Kind : std::uint8_t { Python, Other, Json, Patch, Lines, Marker };

    SiteFormat(Kind plain) : kind(plain) {}
    explicit SiteFormat(const OtherLanguage& other) : kind(Other), language(&other) {}
    auto operator<=>(const SiteFormat&) const = default;

    Kind kind;
    const OtherLanguage* language = nullptr;
};

SiteFormat siteFormatOf(std::string_view path);

/// The result points into `source`.
AnchorFile anchorsOf(std::string_view source, SiteFormat format);

AnchorFile pythonAnchors(std::string_view source);

} // namespace crosshatch
