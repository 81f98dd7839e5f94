#include "app/cli/command_line.h"

#include "app/cli/commands.h"
#include "app/cli/help_text.h"
#include "app/cli/waiting_line.h"
#include "app/usecases/exports/output_guard.h"

#include <CLI/CLI.hpp>

#include <optional>

namespace crosshatch {
namespace {

void declareProgram(const Command& program)
{
    program.text(
        "--store", program.options().store,
        "The store. Default: $CROSSHATCH_STORE, else crosshatch/store.db in the XDG data folder",
        "FILE");
    for (const auto declare :
         {declareWindowCommands, declareRunCommands, declareRunEditCommands, declareMatrixCommand,
          declareReportCommands, declareCellCommands, declareWhyCommand, declareSkipsCommand,
          declareLintCommand, declarePatchCommand, declareTrialCommands, declareRecorderCommand,
          declareNoteCommands, declareQueryCommands, declarePullCommands, declareProjectCommands,
          declareStoreCommands})
        declare(program);
}

std::string usageMistake(const CLI::App& app, const CLI::ParseError& error)
{
    std::string command = "crosshatch";
    for (const CLI::App* level = &app; !level->get_subcommands().empty();) {
        level = level->get_subcommands().front();
        command += " " + level->get_name();
    }
    const auto unknown = app.remaining();
    const bool isCommand =
        app.get_subcommands().empty() && !unknown.empty() && !unknown.front().starts_with('-');
    return (isCommand ? "there is no command \"" + unknown.front() + "\""
                      : std::string(error.what()))
           + "; see " + command + " --help";
}

void guardOutput(const CLI::App& app, const Options& options)
{
    // A backup or a rescue never replaces a file, and says so itself.
    std::error_code unknown;
    if (!options.output.empty()
        && !(app.got_subcommand("store") && exists(options.output, unknown)))
        requireSafeOutput(options.output,
                          {options.store, options.sources, app.got_subcommand("export")});
}

ExitStatus parseAndRun(std::vector<std::string> arguments, const Console& console)
{
    Invocation invocation;
    CLI::App app("Triage test results across devices.", "crosshatch");
    app.set_version_flag("--version", "crosshatch " CROSSHATCH_VERSION);
    app.formatter_fn([](const CLI::App* command, const std::string& words, CLI::AppFormatMode) {
        return helpText(*command, words);
    });
    app.fallthrough()->require_subcommand(0, 1);
    declareProgram({app, invocation});
    const std::ptrdiff_t first = !arguments.empty() && arguments.front() == "--store" ? 2 : 0;
    if (const auto command = arguments.begin() + std::min(first, std::ssize(arguments));
        command != arguments.end() && *command == "help") {
        arguments.erase(command);
        arguments.emplace_back("--help");
    }
    try {
        std::ranges::reverse(arguments);
        app.parse(arguments);
    } catch (const CLI::Success& request) {
        app.exit(request, console.out, console.err);
        return ExitStatus::Done;
    } catch (const CLI::ParseError& error) {
        throw Error(usageMistake(app, error));
    }
    guardOutput(app, invocation.options);
    if (invocation.action) {
        std::optional<WaitingLine> waiting;
        if (console.showsProgress)
            waiting.emplace(console);
        return invocation.action(invocation.options, console);
    }
    console.err << app.help();
    return ExitStatus::Failed;
}

} // namespace

int runCommandLine(std::vector<std::string> arguments, const Console& console)
{
    try {
        const ExitStatus status = parseAndRun(std::move(arguments), console);
        if (!console.out.flush())
            throw Error("standard output", "cannot be written");
        return raw(status);
    } catch (const std::exception& error) {
        console.err << "crosshatch: " << printable(error.what()) << '\n';
        return raw(ExitStatus::Failed);
    }
}

} // namespace crosshatch
