#include "app/cli/command_line.h"

#include <unistd.h>

#include <iostream>

int main(int argc, char** argv)
{
    std::ios::sync_with_stdio(false);
    return crosshatch::runCommandLine({argv + 1, argv + argc},
                                      {std::cout, std::cerr, isatty(STDERR_FILENO) == 1});
}
