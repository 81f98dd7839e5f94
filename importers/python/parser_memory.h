#pragma once

namespace crosshatch::python {

/// While it lives, what tree-sitter allocates on this thread is cut from one block, which the next
/// parse uses again. That spares freeing each node of its tree, which measures faster.
class ParserMemory {
public:
    ParserMemory();
    ParserMemory(const ParserMemory&) = delete;
    ParserMemory& operator=(const ParserMemory&) = delete;
    ~ParserMemory();

    /// If the block was too small, the rest came from the heap, and the tree must be deleted.
    bool hasOverflowed() const;
};

} // namespace crosshatch::python
