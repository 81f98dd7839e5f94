#include "app/cli/commands.h"
#include "models/domain/text.h"

#include <unistd.h>

namespace crosshatch {
namespace {

[[noreturn]] void becomeWindow(std::vector<std::string> arguments)
{
    // Without /proc, as in a chroot, the bare name is left, which is looked for on the PATH.
    std::error_code withoutProc;
    const auto program = std::filesystem::read_symlink("/proc/self/exe", withoutProc)
                             .replace_filename("crosshatch-gui");
    arguments.insert(arguments.begin(), program.string());
    std::vector<char*> pointers;
    pointers.reserve(arguments.size() + 1);
    for (std::string& argument : arguments)
        pointers.push_back(argument.data());
    pointers.push_back(nullptr);
    execvp(program.c_str(), pointers.data());
    if (errno == ENOENT)
        throw Error(program.string(), "not installed; the window is in the package crosshatch-gui, "
                                      "or with conda in crosshatch");
    throw Error(program.string(),
                "cannot be started: " + lowered(std::generic_category().message(errno)));
}

void openCommand(const std::vector<std::string>& bundles, const Options& options,
                 const Console& /*console*/)
{
    if (bundles.size() > 2)
        throw Error("at most two bundles can be opened: base and head");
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
    if (options.sources.ignoresCache)
        arguments.emplace_back("--no-cache");
    arguments.emplace_back("--");
    arguments.insert(arguments.end(), bundles.begin(), bundles.end());
    becomeWindow(std::move(arguments));
}

void demoCommand(const Options& /*options*/, const Console& /*console*/)
{
    becomeWindow({"--demo"});
}

} // namespace

void declareWindowCommands(const Command& program)
{
    auto& bundles = program.settings<std::vector<std::string>>();
    const Command open = program.add("open", "Open the window; two bundles are base and head",
                                     std::bind_front(openCommand, std::cref(bundles)));
    open.list("BUNDLE", bundles, "One or two: a report, an archive, a folder of them, or a trial",
              "");
    open.addSources();
    program.add("demo", "Open the window on the built-in example", demoCommand);
}

} // namespace crosshatch
