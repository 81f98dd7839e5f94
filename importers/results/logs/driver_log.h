#pragma once

#include "importers/results/logs/pytest_log.h"
#include "importers/results/logs/unittest_log.h"
#include "models/domain/text.h"

namespace crosshatch {

/// The readers of the runners' own output in one log.
struct RunnerLogs {
    LogResults& results;
    PytestLog pytest{results};
    UnittestLog unittest{results};

    /// `cause` is empty unless the process ended badly.
    void endProcess(std::string_view cause)
    {
        pytest.endProcess(cause);
        unittest.endProcess(cause);
    }
};

/// Reads what the script that starts a suite's runners prints around their output.
class DriverLog {
public:
    struct Summary {
        JobKey job;
        /// Tests ran, whether or not the log names any.
        bool sawTests = false;
        bool rerunsDisabled = false;
    };

    virtual ~DriverLog() = default;

    /// True for a line of the script, which the runners' readers then do not see.
    virtual bool read(std::string_view line, bool isWhole) = 0;
    /// Adds the results that only the whole log shows.
    virtual Summary finish() = 0;
};

/// What follows the prefix, or nothing.
inline std::optional<std::string_view> afterPrefix(std::string_view line, std::string_view prefix)
{
    return line.starts_with(prefix) ? std::optional(trimmed(line.substr(prefix.size())))
                                    : std::nullopt;
}

} // namespace crosshatch
