#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace crosshatch::python {

/// A part of a file that parses by itself: a statement, a member of a class, or an item of a long
/// list. Most pieces are the same in the next revision.
struct SourcePiece {
    /// The class or the list that it is in, or that it is the header of. Else empty.
    std::string_view outer;
    /// How that starts, and what ends it.
    std::string_view opening;
    std::string_view text;
    std::string_view closing;

    std::string code() const { return std::string(opening).append(text).append(closing); }
};

/// In order, as views of `source`. It is one piece if it cannot be split safely.
std::vector<SourcePiece> piecesOf(std::string_view source);

} // namespace crosshatch::python
