#include "app/cli/console.h"

#include <ostream>

namespace crosshatch {

void Console::warn(std::span<const Diagnostic> warnings) const
{
    for (const Diagnostic& warning : warnings)
        err << "warning: " << printable(warning.text()) << '\n';
}

} // namespace crosshatch
