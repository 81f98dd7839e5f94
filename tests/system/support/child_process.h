#pragma once

#include "tests/support/scratch.h"

#include <sys/types.h>

#include <functional>
#include <optional>

namespace crosshatch {

struct ChildLimits {
    /// No file may grow past it.
    std::optional<std::uintmax_t> fileBytes;
    /// Permissions bind it even if the tests run as root.
    bool unprivileged = false;
};

/// A program that runs beside the test, and never outlives it.
class ChildProcess {
public:
    explicit ChildProcess(const std::vector<std::string>& command, const ChildLimits& limits = {});
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    bool isRunning();
    void kill();
    /// The status is the signal's number, negated, if one ended it.
    Finished wait();
    std::string errorsSoFar() const;

private:
    bool reap(int flags);

    ScratchFolder m_output;
    pid_t m_id;
    std::optional<int> m_status;
};

/// Throws if a minute passes first.
void waitUntil(const std::function<bool()>& condition);

} // namespace crosshatch
