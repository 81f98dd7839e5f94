#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace crosshatch {

struct SourceFile {
    /// Relative to the repository or source folder that holds it.
    std::string path;
    /// The bytes as they are stored, whatever their encoding and line endings.
    std::string text;
    /// False under --source, where there is no history and nothing is patched.
    bool inRepository = false;
};

/// A range of bytes in a file, with the 1-based lines that it starts and ends on.
struct Location {
    std::shared_ptr<const SourceFile> file;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t line = 0;
    std::uint32_t lastLine = 0;

    std::string_view text() const
    {
        return std::string_view(file->text).substr(begin, end - begin);
    }
    std::string place() const { return file->path + ":" + std::to_string(line); }
    bool operator==(const Location&) const = default;
};

/// "line 12" within the file of `from`, else the whole place.
inline std::string placeSeenFrom(const Location& place, const Location& from)
{
    return place.file->path == from.file->path ? "line " + std::to_string(place.line)
                                               : place.place();
}

/// Where a site starts. Unlike a Location, it is equal for two readings of one file.
struct SiteKey {
    explicit SiteKey(const Location& site)
        : outside(!site.file->inRepository), path(site.file->path), begin(site.begin)
    {
    }

    bool outside;
    std::string path;
    std::uint32_t begin;

    auto operator<=>(const SiteKey&) const = default;
};

} // namespace crosshatch
