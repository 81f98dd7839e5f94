#include "app/cli/help_text.h"

#include <CLI/CLI.hpp>

#include <algorithm>

namespace crosshatch {
namespace {

std::string helpEntry(const std::string& name, const std::string& description)
{
    constexpr std::size_t column = 30;
    const auto start = "  " + name;
    return start
           + (start.size() < column ? std::string(column - start.size(), ' ')
                                    : "\n" + std::string(column, ' '))
           + description + "\n";
}

std::string helpEntryOf(const CLI::Option& option)
{
    auto name = option.get_name(option.get_positional(), !option.get_positional());
    if (const auto type = option.get_type_name(); option.get_type_size() != 0 && !type.empty())
        name += " " + type;
    name += option.get_expected_max() > 1 ? " ..." : "";
    return helpEntry(name + (option.get_required() ? " REQUIRED" : ""), option.get_description());
}

std::string helpSection(const char* title, const std::string& entries)
{
    return entries.empty() ? "" : "\n" + std::string(title) + ":\n" + entries;
}

} // namespace

std::string helpText(const CLI::App& command, const std::string& words)
{
    const CLI::App* parent = command.get_parent();
    const auto inherited = parent ? parent->get_options() : std::vector<const CLI::Option*>();
    std::string usage = "Usage: " + words + " [OPTIONS]";
    std::string positionals;
    std::string options;
    std::string subcommands;
    for (const CLI::Option* option : command.get_options()) {
        if (std::ranges::count(inherited, option) > 0)
            continue;
        (option->get_positional() ? positionals : options) += helpEntryOf(*option);
        if (option->get_positional()) {
            const auto name =
                option->get_name(true) + (option->get_expected_max() > 1 ? "..." : "");
            usage += option->get_required() ? " " + name : " [" + name + "]";
        }
    }
    for (const CLI::App* one : command.get_subcommands({}))
        subcommands += helpEntry(one->get_name(), one->get_description());
    if (!subcommands.empty())
        usage += command.get_require_subcommand_min() > 0 ? " SUBCOMMAND" : " [SUBCOMMAND]";
    return command.get_description() + "\n" + usage + "\n" + helpSection("Positionals", positionals)
           + helpSection("Options", options) + helpSection("Subcommands", subcommands);
}

} // namespace crosshatch
