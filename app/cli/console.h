#pragma once

#include "models/documents/printable.h"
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

} // namespace crosshatch
