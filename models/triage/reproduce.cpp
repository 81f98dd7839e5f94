#include "models/triage/reproduce.h"

#include "models/domain/text.h"
#include "models/suite/first_answer.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// Well under the 128 KiB that Linux allows a script passed to `sh -c`.
constexpr std::size_t longestCommand = 60'000;

/// With the environment in front of its command.
std::optional<RerunTarget> rerunOf(const ReportedTest& test, std::string_view column,
                                   std::string_view folder)
{
    const std::string& file = test.nameForm->file;
    const auto path =
        file.starts_with(folder) || file.starts_with('/') ? file : std::string(folder) + file;
    std::string environment;
    std::optional<RerunTarget> target;
    for (const Rerunning* rules : partsOfDialects<&Dialect::rerunning>()) {
        if (rules->environment)
            environment += rules->environment(column, *test.nameForm);
        if (rules->target && !target)
            target = rules->target(path, *test.nameForm, test.name);
    }
    // A terminal would act on a control character that is pasted into it, even in quotes.
    const auto isControl = [](unsigned char c) { return c < ' ' || c == 0x7F; };
    if (!target || std::ranges::any_of(target->argument, isControl))
        return std::nullopt;
    target->command.insert(0, environment);
    return target;
}

} // namespace

std::string reproduceCommands(const Matrix& matrix, std::span<const CellAddress> cells)
{
    const auto folder =
        firstAnswerOf<&Dialect::rerunning, &Rerunning::startingFolder>(matrix.head().texts);
    std::map<std::pair<std::uint32_t, std::string>, std::vector<std::string>> commands;
    std::size_t unselectable = 0;
    for (const CellAddress at : cells) {
        const ReportedTest test = matrix.reported(at);
        if (!test.nameForm)
            continue;
        const auto target = rerunOf(test, matrix.columns()[at.column].name, folder);
        if (!target) {
            ++unselectable;
            continue;
        }
        auto& lines = commands[{at.column, target->command}];
        if (lines.empty() || lines.back().size() > longestCommand)
            lines.push_back(target->command + std::string(target->opening));
        else
            lines.back() += target->separator;
        lines.back() += shellWord(target->argument);
    }

    std::string script;
    for (const auto& [target, lines] : commands)
        script += joined(lines, "\n") + "\n";
    if (unselectable > 0)
        script += "# Left out: " + counted(unselectable, "test") + " that pytest cannot be given\n";
    return script;
}

} // namespace crosshatch
