#pragma once

#include "models/domain/source_file.h"

namespace crosshatch {

/// Writes users' text into a Python file, in that file's quotes and encoding.
class PythonText {
public:
    /// `neighbour` is code whose quotes are copied; if it has none, the file's are.
    explicit PythonText(const SourceFile& file, std::string_view neighbour = {});

    std::string string(std::string_view text) const;
    /// One line that starts with "# ".
    std::string comment(std::string_view text) const;

private:
    std::string escaped(std::string_view text, std::string_view special) const;

    char m_quote;
    bool m_isUtf8;
};

} // namespace crosshatch
