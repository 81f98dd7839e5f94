#pragma once

#include "models/suite/pattern.h"

#include <string>
#include <vector>

namespace crosshatch {

/// A failure's whole message, without the runner's wrapping and what is appended to each.
std::string_view errorInMessage(std::string_view message);

/// What a failure's message says first, without the runner's wrapping: "RuntimeError: boom".
std::string headlineOf(std::string_view message);

/// "RuntimeError" for that headline; empty if it names no exception.
std::string_view exceptionOf(std::string_view headline);

/// Takes what is incidental out of failure messages. For one thread at a time.
class FailureMasks {
public:
    FailureMasks();

    /// The headline less its exception and what differs from run to run: numbers, addresses, paths.
    std::string steadyText(std::string_view message) const;
    /// Also less what differs from test to test: operators, dtypes and devices.
    std::string causeText(std::string_view message) const;
    /// Whether two results of one test are the same failure.
    bool isSameFailure(std::string_view before, std::string_view after) const;

private:
    struct Mask {
        Pattern pattern;
        std::string_view replacement;
    };

    static std::string masked(std::string text, const std::vector<Mask>& masks);

    std::vector<Mask> m_perRun;
    std::vector<Mask> m_perTest;
};

} // namespace crosshatch
