#include "importers/skips/lists/list_reader.h"

#include "importers/skips/lists/device_settings.h"
#include "importers/skips/lists/json_lists.h"
#include "importers/skips/lists/name_tables.h"
#include "importers/skips/lists/op_tables.h"
#include "importers/skips/lists/plain_lists.h"
#include "models/domain/text.h"

#include <algorithm>
#include <array>

namespace crosshatch {
namespace {

constexpr std::array tableReaders{readDeselectTable, readXlaTable, readFailureTable,
                                  readInductorTable, readMpsTable, readDeviceSetting};

bool mayHoldTable(const SourceFile& file)
{
    constexpr std::array<std::string_view, 13> signs{"kip_dict",     "XLA':",
                                                     "XLA\":",       "XFAILLIST",
                                                     "KIPLIST",      "TestFailure",
                                                     "p_overrides",  "xclusions",
                                                     "p_allowlist",  "unsupported_dtypes =",
                                                     "ductor_skips", "ductor_expected_failures",
                                                     "ps_modifier"};
    const auto has = [&](std::string_view sign) { return contains(file.text, sign); };
    return containsCaseBlind(afterLast(file.path, '/'), "skip") || std::ranges::any_of(signs, has)
           || ((has(".py\":") || has(".py':")) && containsCaseBlind(file.text, "skip"));
}

void readTables(const python::Module& module, SkipLists& found)
{
    walk(rootOf(module), [&](const python::Spot& spot) {
        readMpsRule(spot, found);
        if (const auto write = tableWriteAt(spot)) {
            for (const auto read : tableReaders)
                read(*write, found);
        }
    });
}

} // namespace

void readLists(python::Project& project, std::size_t tree, const std::vector<std::string>& paths,
               SkipLists& found, const std::stop_token& stop)
{
    readMarkers(paths, tree == 0, found);
    for (const std::string& path : paths) {
        const bool isPython = path.ends_with(".py");
        if (!isPython && !path.ends_with(".json") && !isDeselectFile(path))
            continue;
        project.renewBudget(stop);
        const auto file = project.read(tree, path);
        if (!file)
            continue;
        if (file->text.starts_with("\xFF\xFE") || file->text.starts_with("\xFE\xFF"))
            project.warn({path, "not read: it is UTF-16, which Python would not load either"});
        else if (path.ends_with(".json"))
            readJsonList(file, found);
        else if (!isPython)
            readDeselectFile(file, found);
        else if (const auto* module = mayHoldTable(*file) ? project.load(tree, path) : nullptr)
            readTables(*module, found);
    }
}

} // namespace crosshatch
