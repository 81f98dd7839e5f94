#pragma once

#include "models/domain/error.h"

#include <iosfwd>
#include <span>

namespace crosshatch {

struct Console {
    std::ostream& out;
    std::ostream& err;
    /// Standard error is a terminal.
    bool showsProgress = false;

    void warn(std::span<const Diagnostic> warnings) const;
};

/// One line in which no character can drive a terminal.
std::string printable(std::string_view text);

} // namespace crosshatch
