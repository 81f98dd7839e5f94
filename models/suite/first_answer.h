#pragma once

#include "models/suite/dialect.h"

namespace crosshatch {

/// Whether it is not empty, false or zero.
bool isAnswer(const auto& answer)
{
    if constexpr (requires { answer.empty(); })
        return !answer.empty();
    else
        return static_cast<bool>(answer);
}

/// Puts a question to one part of each dialect, and returns the first answer:
/// `firstAnswerOf<&Dialect::skips, &SkipConventions::isMarkerFile>(path)`.
template <auto part, auto question>
auto firstAnswerOf(auto&&... arguments)
{
    const auto& parts = partsOfDialects<part>();
    for (const auto* one : parts) {
        if (!(one->*question))
            continue;
        if (auto answer = (one->*question)(arguments...); isAnswer(answer))
            return answer;
    }
    return decltype((parts.front()->*question)(arguments...))();
}

} // namespace crosshatch
