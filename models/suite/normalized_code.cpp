#include "models/suite/normalized_code.h"

#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {

bool isConditional(std::string_view words)
{
    return std::ranges::any_of(split(words, " "), [](std::string_view word) {
        return word == "if_statement" || word == "consequence" || word == "alternative";
    });
}

std::size_t mentionsOf(std::string_view device, std::string_view words)
{
    return static_cast<std::size_t>(std::ranges::count(split(words, " ',"), device));
}

double likenessOf(std::string_view words, std::string_view otherWords)
{
    return overlapOf(split(words, " "), split(otherWords, " "));
}

} // namespace crosshatch
