#pragma once

#include "models/documents/printable.h"
#include "models/domain/error.h"

#include <iosfwd>
#include <memory>
#include <vector>

namespace crosshatch {

struct Console {
    std::ostream& out;
    std::ostream& err;
    /// Standard error is a terminal.
    bool showsProgress = false;
    /// If the process ends with the command: for what would take long to free.
    std::vector<std::shared_ptr<void>>* neverFreed = nullptr;

    /// A line of output, made safe for a terminal.
    void say(std::string_view line) const;
    void warn(const std::vector<Diagnostic>& warnings) const;
    void leaveToExit(std::shared_ptr<void> large) const;
};

/// Rewrites one line of the terminal, and wipes it when the work ends.
class StatusLine {
public:
    explicit StatusLine(const Console& console) : m_console(console) {}
    StatusLine(const StatusLine&) = delete;
    StatusLine& operator=(const StatusLine&) = delete;
    ~StatusLine() { show(""); }

    void show(const std::string& text);

private:
    const Console& m_console;
    std::string m_shown;
};

} // namespace crosshatch
