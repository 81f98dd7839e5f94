#pragma once

#include "importers/python/syntax.h"

#include <algorithm>
#include <string>

namespace crosshatch::python {

/// What tree-sitter is given: stretches of a file, with stand-ins for what is left out.
struct Excerpt {
    /// From `begin` in the excerpt on, add these to get a place in the file.
    struct Shift {
        std::uint32_t begin = 0;
        std::int64_t bytes = 0;
        std::int64_t lines = 0;
    };

    const char* file = nullptr;
    std::string text;
    std::vector<Shift> shifts;
    /// Where the stand-ins for bodies are in `text`.
    std::vector<std::uint32_t> standIns;

    const Shift& shiftAt(std::uint32_t offset) const
    {
        return *std::prev(std::ranges::upper_bound(shifts, offset, {}, &Shift::begin));
    }
};

/// Python ends a line at a lone CR too. The grammar does not.
std::string withNewlines(std::string_view text);

Syntax parseExcerpt(const Excerpt& excerpt);

} // namespace crosshatch::python
