#pragma once

#include "models/suite/dialect.h"

namespace crosshatch {

/// Puts a question to one part of each dialect, and returns the first answer that is not empty,
/// false or zero: `firstAnswerOf<&Dialect::skips, &SkipConventions::isMarkerFile>(path)`.
template <auto part, auto question>
auto firstAnswerOf(const auto&... arguments)
{
    const auto& parts = partsOfDialects<part>();
    using Answer = decltype((parts.front()->*question)(arguments...));
    for (const auto* one : parts) {
        if (!(one->*question))
            continue;
        Answer answer = (one->*question)(arguments...);
        if constexpr (requires { answer.empty(); }) {
            if (!answer.empty())
                return answer;
        } else if (static_cast<bool>(answer)) {
            return answer;
        }
    }
    return Answer{};
}

} // namespace crosshatch
