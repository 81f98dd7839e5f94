#include "app/cli/grammar.h"

#include <CLI/CLI.hpp>

namespace crosshatch {

Argument Argument::required() const
{
    return Argument(m_option->required());
}

Argument Argument::oneOf(std::vector<std::string> values) const
{
    return Argument(m_option->check(CLI::IsMember(std::move(values))));
}

Argument Argument::commaSeparated() const
{
    return Argument(m_option->delimiter(','));
}

Command Command::add(const char* name, const char* description, CommandAction action) const
{
    if (!action)
        return {*m_app.add_subcommand(name, description)->require_subcommand(1), m_invocation};
    return addGate(name, description, [act = std::move(action)](auto& options, auto& console) {
        act(options, console);
        return ExitStatus::Done;
    });
}

Command Command::addGate(const char* name, const char* description, GateAction action) const
{
    CLI::App& app = *m_app.add_subcommand(name, description);
    // The innermost command is called back first.
    app.callback([&chosen = m_invocation.action, action = std::move(action)] {
        if (!chosen)
            chosen = action;
    });
    return {app, m_invocation};
}

Argument Command::value(const char* name, std::function<void(const std::string&)> store,
                        const char* description, const char* type) const
{
    // An empty value is mostly a variable that a script forgot to set.
    const auto notEmpty = [](const std::string& given) {
        return std::string(given.empty() ? "must not be empty" : "");
    };
    const auto storeFirst = [store = std::move(store)](const CLI::results_t& given) {
        store(given.front());
        return true;
    };
    return Argument(
        m_app.add_option(name, storeFirst, description)->type_name(type)->check(notEmpty));
}

Argument Command::freeText(const char* name, std::string& target, const char* description,
                           const char* type) const
{
    return Argument(m_app.add_option(name, target, description)->type_name(type));
}

Argument Command::number(const char* name, std::optional<std::size_t>& target,
                         const char* description, const char* type) const
{
    const auto isWhole = [](const std::string& given) {
        const bool whole = !given.empty() && given.size() <= 18
                           && given.find_first_not_of("0123456789") == std::string::npos;
        return std::string(whole ? "" : "must be a whole number");
    };
    const auto store = [&target](const CLI::results_t& given) {
        target = std::stoull(given.front());
        return true;
    };
    return Argument(m_app.add_option(name, store, description)->type_name(type)->check(isWhole));
}

/// Not a vector option: CLI11 would split a value that has brackets around it.
Argument Command::values(const char* name,
                         std::function<void(const std::vector<std::string>&)> store,
                         const char* description, const char* type) const
{
    const auto storeAll = [store = std::move(store)](const CLI::results_t& given) {
        store(given);
        return true;
    };
    CLI::Option* option =
        m_app.add_option(name, storeAll, description)->type_name(type)->take_all();
    if (option->get_positional())
        option->expected(1, -1)->allow_extra_args();
    return Argument(option);
}

void Command::flag(const char* name, bool& target, const char* description) const
{
    m_app.add_flag(name, target, description);
}

void Command::addRun(const char* name, bool isRequired) const
{
    const Argument run = text(name, options().run, "A run, as `runs` lists it", "");
    if (isRequired)
        run.required();
    addDevices();
    freeText("--filter", options().filter,
             "Keep matching cells: words of the name, and terms such as xpu:fail or op:add, "
             "joined by and, or, not",
             "QUERY");
}

void Command::addBase() const
{
    text("--base", options().base, "An earlier run, for change: and before: in --filter", "RUN");
}

void Command::addDevices() const
{
    list("--device", options().devices, "Keep this column; may be repeated", "NAME");
}

void Command::addFormat() const
{
    const auto store = [&format = options().format](const std::string& name) {
        format = *fromName<Format>(formatNames, name);
    };
    value("--format", store, "Default: table", "FORMAT")
        .oneOf({formatNames.begin(), formatNames.end()});
}

void Command::addAllowUnread() const
{
    flag("--allow-unread", options().allowsUnread,
         "Let --fail-on pass although a file was read only in part");
}

Argument Command::addSources() const
{
    SourceOptions& sources = options().sources;
    const Argument repository =
        text("--repo", sources.repository, "The git repository that holds the tests", "DIR");
    text("--rev", sources.revision,
         "Its revision. Default: the run's commit, else the working tree", "REV");
    list("--source", sources.folders,
         "More Python to search, such as site-packages; may be repeated", "DIR");
    flag("--no-cache", sources.ignoresCache, "Read the sources and their history afresh");
    return repository;
}

} // namespace crosshatch
