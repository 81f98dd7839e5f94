#pragma once

#include "app/cli/console.h"

#include <chrono>
#include <mutex>
#include <ostream>
#include <thread>

namespace crosshatch {

/// On a terminal, counts the seconds for which a command has been silent. Its first output ends
/// that, so no command has to.
class WaitingLine {
public:
    explicit WaitingLine(const Console& console,
                         std::chrono::milliseconds step = std::chrono::seconds(1));
    WaitingLine(const WaitingLine&) = delete;
    WaitingLine& operator=(const WaitingLine&) = delete;
    ~WaitingLine() { end(); }

private:
    /// A stream flushes the one that it is tied to before it writes.
    class Tripwire : std::streambuf {
    public:
        Tripwire(WaitingLine& line, std::ostream& watched);
        Tripwire(const Tripwire&) = delete;
        Tripwire& operator=(const Tripwire&) = delete;
        ~Tripwire() override { m_watched.tie(m_tiedBefore); }

    private:
        int sync() override;

        WaitingLine& m_line;
        std::ostream& m_watched;
        std::ostream m_stream{this};
        std::ostream* m_tiedBefore;
    };

    void end();

    std::once_flag m_ended;
    std::jthread m_counter;
    Tripwire m_onOutput;
    Tripwire m_onError;
};

} // namespace crosshatch
