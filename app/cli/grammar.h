#pragma once

#include "app/cli/console.h"
#include "app/cli/options.h"

#include <functional>
#include <memory>
#include <optional>

// CLI11 is slow to compile, so only grammar.cpp and command_line.cpp include it.
namespace CLI {
class App;
class Option;
} // namespace CLI

namespace crosshatch {

enum class ExitStatus : std::uint8_t { Done = 0, FailOnMatched = 1, Failed = 2 };

// Both throw Error for bad input.
using CommandAction = std::function<void(const Options&, const Console&)>;
using GateAction = std::function<ExitStatus(const Options&, const Console&)>;

/// What a command line turned out to say.
struct Invocation {
    Options options;
    GateAction action;
    /// Keeps alive what Command::settings() hands out.
    std::vector<std::shared_ptr<void>> settings;
};

/// A flag or a positional argument.
class Argument {
public:
    explicit Argument(CLI::Option* option) : m_option(option) {}

    Argument required() const;
    Argument oneOf(std::vector<std::string> values) const;
    Argument commaSeparated() const;

private:
    CLI::Option* m_option;
};

/// Declares a command, or the program itself, and where its arguments go.
class Command {
public:
    Command(CLI::App& app, Invocation& invocation) : m_app(app), m_invocation(invocation) {}

    /// With no action, it only groups the commands that are added to it.
    Command add(const char* name, const char* description, CommandAction action = {}) const;
    /// For a command whose exit status says what it found.
    Command addGate(const char* name, const char* description, GateAction action) const;

    Options& options() const { return m_invocation.options; }
    /// A place for the arguments that only one command has, which outlives its action.
    template <typename Settings>
    Settings& settings() const
    {
        auto made = std::make_shared<Settings>();
        m_invocation.settings.push_back(made);
        return *made;
    }

    /// `store` may throw Error for a bad value.
    Argument value(const char* name, std::function<void(const std::string&)> store,
                   const char* description, const char* type) const;
    template <typename Text>
    Argument text(const char* name, Text& target, const char* description, const char* type) const
    {
        return value(
            name, [&target](const std::string& given) { target = given; }, description, type);
    }
    /// Unlike text(), it takes an empty value.
    Argument freeText(const char* name, std::string& target, const char* description,
                      const char* type) const;
    Argument number(const char* name, std::optional<std::size_t>& target, const char* description,
                    const char* type) const;
    template <typename Texts>
    Argument list(const char* name, Texts& target, const char* description, const char* type) const
    {
        const auto store = [&target](const std::vector<std::string>& given) {
            target.assign(given.begin(), given.end());
        };
        return values(name, store, description, type);
    }
    void flag(const char* name, bool& target, const char* description) const;

    /// A run, with `--device` and `--filter`.
    void addRun(const char* name, bool isRequired = true) const;
    /// `--base`, for a filter that speaks of changes.
    void addBase() const;
    void addDevices() const;
    void addFormat() const;
    void addAllowUnread() const;
    /// `--repo`, which is returned, `--rev` and `--source`.
    Argument addSources() const;

private:
    Argument values(const char* name, std::function<void(const std::vector<std::string>&)> store,
                    const char* description, const char* type) const;

    CLI::App& m_app;
    Invocation& m_invocation;
};

} // namespace crosshatch
