#include "models/files/deferred_signals.h"

#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <mutex>

// A handler, not a mask: a mask holds for one thread, and any other would then take the signal.
namespace crosshatch {
namespace {

constexpr std::array endingSignals{SIGINT, SIGTERM, SIGHUP, SIGQUIT};

std::mutex deferralMutex;
int deferrals = 0;
std::array<struct sigaction, endingSignals.size()> usualActions;
/// A bit for each signal's number.
std::atomic<unsigned> waitingSignals;

void noteSignal(int number)
{
    waitingSignals |= 1U << number;
}

} // namespace

DeferredSignals::DeferredSignals()
{
    const std::scoped_lock lock(deferralMutex);
    if (deferrals++ > 0)
        return;
    struct sigaction waiting {};
    waiting.sa_handler = noteSignal;
    waiting.sa_flags = SA_RESTART;
    for (std::size_t at = 0; at < endingSignals.size(); ++at)
        sigaction(endingSignals[at], &waiting, &usualActions[at]);
}

DeferredSignals::~DeferredSignals()
{
    const std::scoped_lock lock(deferralMutex);
    if (--deferrals > 0)
        return;
    for (std::size_t at = 0; at < endingSignals.size(); ++at)
        sigaction(endingSignals[at], &usualActions[at], nullptr);
    const unsigned waiting = waitingSignals.exchange(0);
    for (const int number : endingSignals) {
        if ((waiting >> number & 1) != 0)
            kill(getpid(), number);
    }
}

} // namespace crosshatch
