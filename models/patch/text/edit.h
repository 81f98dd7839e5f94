#pragma once

#include "models/domain/source_file.h"

#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace crosshatch {

using SourceFilePtr = std::shared_ptr<const SourceFile>;

enum class FileFate : std::uint8_t { Changed, Created, Deleted };

/// Text to put in place of a range of a file. It has "\n" for a line break, whatever the file uses.
struct Edit {
    SourceFilePtr file;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::string text;
    FileFate fate = FileFate::Changed;
    /// The draft that it is part of; nothing for an import, a bracket or a comma that drafts share.
    std::optional<std::size_t> owner;
};

/// A place with the draft that wants it edited.
using OwnedPlace = std::pair<Location, std::size_t>;

Edit insertion(SourceFilePtr file, std::uint32_t at, std::string text);
Edit replacement(const Location& place, std::string text);
/// A new last line. The file still ends in a line break, or still does not.
Edit lineAtEnd(const SourceFilePtr& file, const std::string& line);
Edit newFile(std::string path, std::string text);
Edit deletion(SourceFilePtr file);

struct EditedFile {
    /// Where one edit was made.
    struct Span {
        std::optional<std::size_t> owner;
        std::uint32_t oldBegin = 0;
        std::uint32_t oldEnd = 0;
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
    };

    SourceFilePtr original;
    std::string text;
    FileFate fate = FileFate::Changed;
    std::vector<Span> spans;
};

/// The files by path. Insertions at one place keep their order, equal edits are made once, and
/// deletions may overlap.
std::vector<EditedFile> applyEdits(std::vector<Edit> edits);

/// Null if that file is not among them.
const EditedFile* editedAt(std::span<const EditedFile> files, std::string_view path);

} // namespace crosshatch
