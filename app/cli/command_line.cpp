#include "app/cli/command_line.h"

#include "app/cli/commands.h"
#include "app/workspace/make_patch.h"

#include <CLI/CLI.hpp>

namespace crosshatch {
namespace {

using Command = ExitStatus (*)(const Options&, const Console&);

/// Declares the commands, which fill in `options` and `command` when they are parsed.
class Grammar {
public:
    Grammar() : m_app("Triage test results across devices.", "crosshatch")
    {
        m_app.set_version_flag("--version", "crosshatch " CROSSHATCH_VERSION);
        m_app.fallthrough()->require_subcommand(0, 1);
        addText(m_app, "--store", options.store,
                "The store. Default: $CROSSHATCH_STORE, else crosshatch/store.db in the XDG data "
                "folder",
                "FILE");
        addWindowCommands();
        addRunCommands();
        addCellCommands();
        addSourceCommands();
    }

    CLI::App& app() { return m_app; }

    Options options;
    Command command = nullptr;

private:
    CLI::App& add(const char* name, const char* description, Command function)
    {
        return *m_app.add_subcommand(name, description)->callback([this, function] {
            command = function;
        });
    }

    /// An empty value is mostly a variable that a script forgot to set.
    template <typename Text>
    static CLI::Option* addText(CLI::App& app, const char* name, Text& target,
                                const char* description, const char* type)
    {
        const auto store = [&target](const std::string& value) { target = value; };
        const auto notEmpty = [](const std::string& value) {
            return std::string(value.empty() ? "must not be empty" : "");
        };
        return app.add_option_function<std::string>(name, store, description)
            ->type_name(type)
            ->check(notEmpty);
    }

    /// Not a vector option: CLI11 would split a value that has brackets around it.
    template <typename Texts>
    static CLI::Option* addList(CLI::App& app, const char* name, Texts& target,
                                const char* description, const char* type)
    {
        const auto store = [&target](const CLI::results_t& values) {
            target.assign(values.begin(), values.end());
            return true;
        };
        return app.add_option(name, store, description)->type_name(type)->take_all();
    }

    void addWindowCommands()
    {
        auto& open = add("open", "Open the window; two bundles are base and head", openCommand);
        addList(open, "BUNDLE", options.import.paths, "A report, or a folder of them", "")
            ->expected(0, 2)
            ->allow_extra_args()
            ->multi_option_policy(CLI::MultiOptionPolicy::Throw);
        addSources(open);
        add("demo", "Open the window on the built-in example", demoCommand);
    }

    void addRunCommands()
    {
        auto& import = add("import", "Add reports to a run", importCommand);
        addList(import, "PATH", options.import.paths, "A report, or a folder of them", "")
            ->expected(1, -1)
            ->allow_extra_args()
            ->required();
        addText(import, "--run", options.import.run,
                "The run to add to. Default: one named after the first path", "NAME");
        addText(import, "--device", options.import.device,
                "The column. Default: from folder names, else from the tests' names", "NAME");
        addText(import, "--commit", options.import.commit, "The revision that was tested", "REV");

        auto& runs = add("runs", "List the runs, with counts for each column", runsCommand);
        addDevices(runs);
        addFormat(runs);
    }

    void addCellCommands()
    {
        auto& matrix = add("matrix", "Print the test by device matrix of a run", matrixCommand);
        addRun(matrix, "RUN");
        addFormat(matrix);

        auto& diff =
            add("diff", "Print the cells that changed, and those still failing", diffCommand);
        addText(diff, "BASE", options.base, "The earlier run", "")->required();
        addRun(diff, "HEAD");
        addFormat(diff);
        addList(diff, "--fail-on", options.failOn,
                "Exit with 1 if a printed cell has one of these changes", "CHANGE,...")
            ->delimiter(',')
            ->check(CLI::IsMember(
                std::vector<std::string>(changeNames.begin() + 1, changeNames.end())));
    }

    void addSourceCommands()
    {
        auto& why = add("why", "Print the line and the commit behind each skip, xfail and xpass",
                        whyCommand);
        addRun(why, "RUN");
        addFormat(why);
        addSources(why)->required();

        auto& patch =
            add("patch", "Write a diff that silences the selected red cells", patchCommand);
        addText(patch, "ACTION", options.action, "Skip them, or expect them to fail", "")
            ->required()
            ->check(CLI::IsMember({"skip", "xfail"}));
        addRun(patch, "RUN");
        addSources(patch)->required();
        addText(patch, "--base", options.base, "A run to compare with, for change: in --filter",
                "RUN");
        addText(patch, "--style", options.style, "Default: what suits each test", "STYLE")
            ->check(CLI::IsMember(patchStyleNames()));
        patch.add_option("--reason", options.reason, "What the skips will say");
        addText(patch, "-o,--output", options.output, "Default: standard output", "FILE");
    }

    void addRun(CLI::App& app, const char* name)
    {
        addText(app, name, options.run, "A run, as `runs` lists it", "")->required();
        addDevices(app);
        app.add_option("--filter", options.filter,
                       "Keep matching cells: words of the name, and name:, file:, class:, "
                       "message:, device:, "
                       "outcome: or change: terms, joined by and, or, not")
            ->type_name("QUERY");
    }

    void addDevices(CLI::App& app)
    {
        addList(app, "--device", options.devices, "Keep this column; may be repeated", "NAME");
    }

    void addFormat(CLI::App& app)
    {
        const auto store = [this](const std::string& name) {
            options.format = *fromName<Format>(formatNames, name);
        };
        app.add_option_function<std::string>("--format", store, "Default: table")
            ->type_name("FORMAT")
            ->check(
                CLI::IsMember(std::vector<std::string>(formatNames.begin(), formatNames.end())));
    }

    /// Returns `--repo`.
    CLI::Option* addSources(CLI::App& app)
    {
        auto* repository = addText(app, "--repo", options.sources.repository,
                                   "The git repository that holds the tests", "DIR");
        addText(app, "--rev", options.sources.revision,
                "Its revision. Default: the run's commit, else the working tree", "REV");
        addList(app, "--source", options.sources.folders,
                "More Python to search, such as site-packages; may be repeated", "DIR");
        return repository;
    }

    CLI::App m_app;
};

ExitStatus parseAndRun(std::vector<std::string> arguments, const Console& console)
{
    Grammar grammar;
    try {
        std::ranges::reverse(arguments);
        grammar.app().parse(arguments);
    } catch (const CLI::Success& request) {
        grammar.app().exit(request, console.out, console.err);
        return ExitStatus::Done;
    } catch (const CLI::ParseError& error) {
        throw Error(error.what() + std::string("; see --help"));
    }
    if (grammar.command)
        return grammar.command(grammar.options, console);
    console.err << grammar.app().help();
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
