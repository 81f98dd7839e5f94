#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace crosshatch::googletest {

struct Define {
    std::string_view name;
    /// What follows its parameters.
    std::string_view body;
    std::string_view whole;
};

/// These are read line by line: that needs no parse, and the grammar loses its way in a macro that
/// holds a comment.
struct Directives {
    std::vector<std::string_view> includes;
    std::vector<Define> defines;
};

/// The result points into `source`.
Directives directivesIn(std::string_view source);

/// The letters, digits and underscores that it starts with.
std::string_view leadingWord(std::string_view text);
std::vector<std::string_view> wordsIn(std::string_view text);

} // namespace crosshatch::googletest
