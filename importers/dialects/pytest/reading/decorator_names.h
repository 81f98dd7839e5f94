#pragma once

#include "models/domain/skip_site.h"

namespace crosshatch {

enum class Source : std::uint8_t {
    Missing,
    /// It was read and showed no skip, so only an unmistakable name counts.
    Read,
};

/// What a decorator's name suggests that it does. That can be no more than a possible cause.
std::vector<Gate> guessFromWords(std::string_view name, Source source);

/// "skipIf" for `unittest.skipIf` and `unittest.case.skipIf`.
std::string_view unittestName(std::string_view dottedName);

} // namespace crosshatch
