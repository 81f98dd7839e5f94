#pragma once

#include <stdexcept>
#include <stop_token>
#include <string>

namespace crosshatch {

/// A failed operation, worded for the user: where, what, and what to do about it.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
    Error(const std::string& where, const std::string& what) : runtime_error(where + ": " + what) {}
};

/// Not an Error, so that code which survives one bad file does not also swallow a cancellation.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

inline void throwIfStopped(const std::stop_token& stop)
{
    if (stop.stop_requested())
        throw Cancelled();
}

/// A fault that an operation survived.
struct Diagnostic {
    std::string where;
    std::string what;

    std::string text() const { return where.empty() ? what : where + ": " + what; }
    bool operator==(const Diagnostic&) const = default;
};

} // namespace crosshatch
