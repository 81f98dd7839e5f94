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
    auto left = split(words, " ");
    auto right = split(otherWords, " ");
    std::ranges::sort(left);
    std::ranges::sort(right);
    std::vector<std::string_view> shared;
    std::ranges::set_intersection(left, right, std::back_inserter(shared));
    return shared.empty() ? 0
                          : 2.0 * static_cast<double>(shared.size())
                                / static_cast<double>(left.size() + right.size());
}

} // namespace crosshatch
