#include "app/cli/waiting_line.h"

#include <gmock/gmock.h>

#include <atomic>
#include <sstream>

namespace crosshatch {
namespace {

class WatchedTerminal : public std::stringbuf {
public:
    std::atomic<bool> wasFlushed = false;

private:
    int sync() override
    {
        wasFlushed = true;
        wasFlushed.notify_all();
        return 0;
    }
};

TEST(WaitingLine, ShowsWhileACommandIsSilentAndIsWipedBeforeItsOutput)
{
    WatchedTerminal terminal;
    std::ostream out(&terminal);
    std::ostream err(&terminal);
    const Console console{out, err, true};
    {
        const WaitingLine line(console, std::chrono::milliseconds(1));
        terminal.wasFlushed.wait(false);
        console.say("result");
    }

    EXPECT_THAT(terminal.str(), testing::StartsWith("\r\x1b[KWorking for 1 s"));
    EXPECT_THAT(terminal.str(), testing::EndsWith("\r\x1b[Kresult\n"));
    EXPECT_EQ(out.tie(), nullptr);
}

} // namespace
} // namespace crosshatch
