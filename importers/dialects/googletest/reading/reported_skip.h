#pragma once

#include "importers/dialects/googletest/reading/cpp_project.h"
#include "models/domain/skip_site.h"

namespace crosshatch::googletest {

/// The message of a skip, which GoogleTest starts with a line "file:line".
class ReportedSkip {
public:
    explicit ReportedSkip(std::string_view message);

    /// Whether it names a line of that place.
    bool isIn(const Location& place) const;
    /// The sites at its line that give its reason, wherever they are. They match the whole message.
    SkipSites sites(CppProject& project) const;
    /// Makes those of a test's `sites` match the message that could have given it, and adds the one
    /// that it names. False if its line is no longer that of a skip.
    bool pointAt(SkipSites& sites, const Location& test, CppProject& project) const;

private:
    bool isInFile(const Location& place) const;

    std::string_view m_message;
    /// Empty if the message names no place.
    std::string_view m_file;
    std::uint32_t m_line = 0;
    std::string_view m_reason;
};

} // namespace crosshatch::googletest
