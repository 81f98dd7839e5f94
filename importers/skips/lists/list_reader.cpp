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

/// A kind of table in Python.
struct TableMechanism {
    /// Adds what a write puts into such a table, and passes over other writes.
    void (*read)(const TableWrite& write, SkipLists& found);
    /// A file that holds none of any mechanism's is not parsed for tables.
    std::array<std::string_view, 4> signs;
};

constexpr std::array tableMechanisms{
    TableMechanism{readDeselectTable, {"kip_dict"}},
    TableMechanism{readXlaTable, {"XLA':", "XLA\":"}},
    TableMechanism{readFailureTable, {"TestFailure"}},
    TableMechanism{readInductorTable, {"ductor_skips", "ductor_expected_failures"}},
    TableMechanism{readMpsTable, {"XFAILLIST", "KIPLIST", "ps_modifier"}},
    TableMechanism{readDeviceSetting,
                   {"p_overrides", "xclusions", "p_allowlist", "unsupported_dtypes ="}},
};

bool mayHoldTable(const SourceFile& file)
{
    const auto has = [&](std::string_view sign) {
        return !sign.empty() && contains(file.text, sign);
    };
    const auto shows = [&](const TableMechanism& mechanism) {
        return std::ranges::any_of(mechanism.signs, has);
    };
    return containsCaseBlind(afterLast(file.path, '/'), "skip")
           || std::ranges::any_of(tableMechanisms, shows)
           || ((has(".py\":") || has(".py':")) && containsCaseBlind(file.text, "skip"));
}

void readTables(const python::Module& module, SkipLists& found)
{
    walk(rootOf(module), [&](const python::Spot& spot) {
        readMpsRule(spot, found);
        if (const auto write = tableWriteAt(spot)) {
            for (const TableMechanism& mechanism : tableMechanisms)
                mechanism.read(*write, found);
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
