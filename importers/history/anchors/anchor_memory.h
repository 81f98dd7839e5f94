#pragma once

#include "models/suite/anchor.h"

#include <unordered_map>

namespace crosshatch {

/// Finds the anchors of Python files, and parses each piece once, however many revisions have it.
class AnchorMemory {
public:
    /// The result points into `source`.
    AnchorFile anchorsOf(std::string_view source);

private:
    struct ParsedPiece {
        std::string code;
        /// They point into `code`.
        AnchorFile found;
    };

    const ParsedPiece& parsed(std::string code);

    /// By the hash of their code.
    std::unordered_map<std::size_t, ParsedPiece> m_pieces;
    std::size_t m_bytes = 0;
};

/// Python with the pieces of `before` that `after` lacks: all that can hold a removed site.
std::string removedCode(std::string_view before, std::string_view after);

} // namespace crosshatch
