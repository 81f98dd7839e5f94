#pragma once

#include "models/suite/anchor.h"

#include <functional>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace crosshatch {

/// Finds the anchors of Python files, and parses each piece once, however many revisions have it.
/// Threads may share one.
class AnchorMemory {
public:
    /// The result points into `source`.
    AnchorFile anchorsOf(std::string_view source);
    /// What `find` gives, unless that is still known for this change of a file.
    std::string removedBy(const std::string& change, const std::function<std::string()>& find);

private:
    struct ParsedPiece {
        std::string code;
        /// They point into `code`.
        AnchorFile found;
    };

    std::shared_ptr<const ParsedPiece> parsed(std::string code);
    void makeRoomFor(std::size_t bytes);

    std::mutex m_mutex;
    /// By their code.
    std::unordered_map<std::string_view, std::shared_ptr<const ParsedPiece>> m_pieces;
    std::unordered_map<std::string, std::string> m_removed;
    std::size_t m_bytes = 0;
};

/// Python with the pieces of `before` that `after` lacks: all that can hold a removed site.
std::string removedCode(std::string_view before, std::string_view after);

} // namespace crosshatch
