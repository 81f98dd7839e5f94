#include "models/suite/rerunning.h"

#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {

std::string shellWord(std::string_view text)
{
    const auto isPlain = [](char c) { return isAlphanumeric(c) || contains("_-./:,+", {&c, 1}); };
    if (!text.empty() && std::ranges::all_of(text, isPlain))
        return std::string(text);
    std::string word = "'";
    for (const char c : text)
        word += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return word + "'";
}

} // namespace crosshatch
