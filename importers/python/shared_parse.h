#pragma once

#include "importers/python/syntax.h"

namespace crosshatch::python {

struct ParsedFile {
    std::shared_ptr<const SourceFile> file;
    /// It points into that file.
    Syntax syntax;
};

/// Parses lazily, unless the same text at the same path is already held: by another revision, by
/// an edited copy of the tree, or on another thread.
std::shared_ptr<const ParsedFile> sharedParseOf(std::shared_ptr<const SourceFile> file);

} // namespace crosshatch::python
