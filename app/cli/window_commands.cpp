#include "app/cli/commands.h"
#include "models/domain/text.h"

#include <unistd.h>

namespace crosshatch {
namespace {

[[noreturn]] void becomeWindow(std::vector<std::string> arguments)
{
    const auto program =
        std::filesystem::read_symlink("/proc/self/exe").replace_filename("crosshatch-gui");
    arguments.insert(arguments.begin(), program.string());
    std::vector<char*> pointers;
    pointers.reserve(arguments.size() + 1);
    for (std::string& argument : arguments)
        pointers.push_back(argument.data());
    pointers.push_back(nullptr);
    execv(program.c_str(), pointers.data());
    throw Error(program.string(),
                "cannot be started: " + lowered(std::generic_category().message(errno)));
}

} // namespace

ExitStatus openCommand(const Options& options, const Console& /*console*/)
{
    std::vector<std::string> arguments;
    const auto pass = [&](const char* flag, const std::string& value) {
        if (!value.empty())
            arguments.push_back(flag + value);
    };
    pass("--store=", options.store);
    pass("--repo=", options.sources.repository);
    pass("--rev=", options.sources.revision);
    for (const auto& folder : options.sources.folders)
        pass("--source=", folder);
    arguments.emplace_back("--");
    arguments.insert(arguments.end(), options.import.paths.begin(), options.import.paths.end());
    becomeWindow(std::move(arguments));
}

ExitStatus demoCommand(const Options& /*options*/, const Console& /*console*/)
{
    becomeWindow({"--demo"});
}

} // namespace crosshatch
