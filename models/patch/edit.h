#pragma once

#include "models/domain/source_file.h"

#include <span>
#include <vector>

namespace crosshatch {

/// Text to insert into a file. It has "\n" for a line break, whatever the file uses.
struct Edit {
    std::shared_ptr<const SourceFile> file;
    std::uint32_t at = 0;
    std::string text;

    bool operator==(const Edit&) const = default;
};

struct EditedFile {
    struct Insertion {
        /// Its index among the edits that were applied.
        std::size_t edit = 0;
        /// In the new text.
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
    };

    std::shared_ptr<const SourceFile> original;
    std::string text;
    std::vector<Insertion> insertions;
};

/// The files by path. Edits at one place keep their order, and equal ones are made once.
std::vector<EditedFile> applyEdits(std::span<const Edit> edits);

std::uint32_t lineStart(std::string_view text, std::uint32_t at);
/// The start of the next line, or the end of the text.
std::uint32_t lineEnd(std::string_view text, std::uint32_t at);
/// The white space that starts the line.
std::string indentAt(std::string_view text, std::uint32_t at);

} // namespace crosshatch
