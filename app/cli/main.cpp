#include "app/cli/command_line.h"
#include "models/store/store_notices.h"

#include <unistd.h>

#include <csignal>
#include <iostream>

int main(int argc, char** argv)
{
    std::ios::sync_with_stdio(false);
    // A limit on file size is then an error that can be explained, and not a kill.
    std::signal(SIGXFSZ, SIG_IGN);
    const bool onTerminal = isatty(STDERR_FILENO) == 1;
    crosshatch::setStoreListener([onTerminal](const crosshatch::Diagnostic& notice) {
        std::cerr << (onTerminal ? "\r\x1b[K" : "") << crosshatch::printable(notice.text()) << '\n';
    });
    static auto* const neverFreed = new std::vector<std::shared_ptr<void>>;
    return crosshatch::runCommandLine({argv + 1, argv + argc},
                                      {std::cout, std::cerr, onTerminal, neverFreed});
}
