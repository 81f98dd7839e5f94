#include "models/triage/reproduce.h"

#include "models/domain/backend.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// Well under the 128 KiB that Linux allows a script passed to `sh -c`.
constexpr std::size_t longestCommand = 60'000;

/// The switches that PyTorch's CI sets for the variants of a column.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> variantSwitches{{
    {"dynamo_wrapped", "PYTORCH_TEST_WITH_DYNAMO"},
    {"dynamo", "PYTORCH_TEST_WITH_DYNAMO"},
    {"crossref", "PYTORCH_TEST_WITH_CROSSREF"},
    {"slow", "PYTORCH_TEST_WITH_SLOW"},
    {"slow-gradcheck", "PYTORCH_TEST_WITH_SLOW_GRADCHECK"},
    {"asan", "PYTORCH_TEST_WITH_ASAN"},
    {"mem_leak_check", "PYTORCH_TEST_CUDA_MEM_LEAK_CHECK"},
}};

std::string environmentFor(std::string_view column, const Spelling& spelling)
{
    const auto backend = backendOf(column);
    const std::string_view device = !spelling.token.empty()
                                        ? std::string_view(spelling.token).substr(1)
                                    : !spelling.device.empty() ? spelling.device
                                    : isKnownBackend(backend)  ? deviceOf(backend)
                                                               : "";
    std::string settings;
    if (!device.empty())
        settings += "PYTORCH_TESTING_DEVICE_ONLY_FOR=" + shellWord(device) + " ";
    if (backend == "rocm")
        settings += "PYTORCH_TEST_WITH_ROCM=1 ";
    for (const auto variant : split(column.substr(backend.size()), "/+")) {
        for (const auto& [name, variable] : variantSwitches) {
            if (name == variant)
                settings.append(variable).append("=1 ");
        }
    }
    return settings;
}

/// PyTorch's CI reports paths from test/. The line that it adds to a failure's message, "python
/// test/a.py A.test_b", shows whether this run does.
bool reportsFromTestFolder(const RunTexts& texts)
{
    constexpr std::string_view command = " python test/";
    std::set<std::string_view> files;
    for (const Spelling& spelling : texts.spellings)
        files.insert(spelling.file);
    for (std::uint32_t id = 0; id < texts.messages.size(); ++id) {
        const auto message = texts.messages[id];
        if (const auto at = message.rfind(command); at != message.npos) {
            const auto rest = message.substr(at + command.size());
            if (files.contains(rest.substr(0, rest.find(' '))))
                return true;
        }
    }
    return false;
}

std::string pathFromTop(const std::string& file, bool isFromTestFolder)
{
    if (isFromTestFolder && !file.starts_with("test/") && !file.starts_with('/'))
        return "test/" + file;
    // Or pytest would take it for an option, or for a file of options.
    return file.starts_with('-') || file.starts_with('@') ? "./" + file : file;
}

} // namespace

std::string shellWord(std::string_view text)
{
    const auto isPlain = [](char c) { return isAlphanumeric(c) || contains("_-./:,+", {&c, 1}); };
    if (!text.empty() && std::ranges::all_of(text, isPlain))
        return std::string(text);
    std::string word = "'";
    for (const char c : text)
        word += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return word + "'";
}

std::string reproduceCommands(const Matrix& matrix, std::span<const CellAddress> cells)
{
    const bool isFromTestFolder = reportsFromTestFolder(matrix.head().texts);
    std::map<std::pair<std::uint32_t, std::string>, std::vector<std::string>> commands;
    std::size_t unselectable = 0;
    for (const CellAddress at : cells) {
        const auto [spelling, name] = matrix.reported(at);
        if (!spelling)
            continue;
        const auto path = pathFromTop(spelling->file, isFromTestFolder);
        // The next process has other addresses, so only the whole function can be asked for.
        const auto id =
            testLabel({path, "", spelling->className},
                      spelling->nameWithAddresses.empty() ? name : name.substr(0, name.find('[')));
        // A terminal would act on a control character that is pasted into it, even in quotes.
        const auto isControl = [](unsigned char c) { return c < ' ' || c == 0x7F; };
        if (!spelling->file.ends_with(".py") || std::ranges::any_of(id, isControl)) {
            ++unselectable;
            continue;
        }
        const auto settings = environmentFor(matrix.columns()[at.column].name, *spelling);
        auto& lines = commands[{at.column, settings}];
        if (lines.empty() || lines.back().size() > longestCommand)
            lines.push_back(settings + "python -m pytest");
        lines.back().append(" ").append(shellWord(id));
    }

    std::string script;
    for (const auto& [target, lines] : commands)
        script += joined(lines, "\n") + "\n";
    if (unselectable > 0)
        script += "# Left out: " + counted(unselectable, "test") + " that pytest cannot be given\n";
    return script;
}

} // namespace crosshatch
