#pragma once

#include "models/domain/project.h"

#include <array>
#include <cstdint>
#include <string>

namespace crosshatch {

/// Names a cell in any run and any store: by the words of its row, not by an id.
struct CellKey {
    std::string file;
    std::string suites;
    std::string className;
    std::string name;
    std::string column;

    auto operator<=>(const CellKey&) const = default;
};

/// What a user has to say about a cell.
struct NoteText {
    /// One of noteStatuses, or empty.
    std::string status;
    std::string owner;
    std::string comment;
    std::string link;

    bool empty() const { return *this == NoteText(); }
    bool operator==(const NoteText&) const = default;
};

struct Note {
    CellKey key;
    NoteText text;
    /// Seconds since 1970.
    std::int64_t updatedAt = 0;
    std::string project = defaultProject;

    bool operator==(const Note&) const = default;
};

inline constexpr std::array<std::string_view, 5> noteStatuses{"investigating", "reported", "known",
                                                              "fixed", "wont-fix"};

} // namespace crosshatch
