#include "app/cli/console.h"

#include <ostream>

namespace crosshatch {

void Console::say(std::string_view line) const
{
    out << printable(line) << '\n';
}

void Console::leaveToExit(std::shared_ptr<void> large) const
{
    if (neverFreed)
        neverFreed->push_back(std::move(large));
}

void Console::warn(const std::vector<Diagnostic>& warnings) const
{
    for (const Diagnostic& warning : warnings)
        err << "warning: " << printable(warning.text()) << '\n';
}

void StatusLine::show(const std::string& text)
{
    if (m_console.showsProgress && text != m_shown)
        m_console.err << "\r\x1b[K" << (m_shown = text) << std::flush;
}

} // namespace crosshatch
