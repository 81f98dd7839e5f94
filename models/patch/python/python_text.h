#pragma once

#include "models/domain/source_file.h"

#include <vector>

namespace crosshatch {

/// Writes users' text into a Python file, in that file's quotes and encoding.
class PythonText {
public:
    /// `neighbour` is code whose quotes are copied; if it has none, the file's are.
    explicit PythonText(const SourceFile& file, std::string_view neighbour = {});

    std::string string(std::string_view text) const;
    /// One line that starts with "# ".
    std::string comment(std::string_view text) const;
    /// Wrapped, if it is long, to stand at that indentation.
    std::string commentLines(std::string_view text, std::size_t indent) const;

private:
    std::string escaped(std::string_view text, std::string_view special) const;

    char m_quote;
    bool m_isUtf8;
};

/// An argument may end in a comment.
struct CallArgument {
    std::string code;
    std::string comment;
};

/// `callee(a, b)` on one line if it fits after `used` columns, else with a line for each argument.
std::string callText(const std::string& callee, const std::vector<CallArgument>& arguments,
                     std::size_t used, const std::string& step);

/// `(a,)` or `(a, b)`.
std::string tupleText(const std::vector<std::string>& items);

} // namespace crosshatch
