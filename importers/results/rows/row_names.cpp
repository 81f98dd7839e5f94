#include "importers/results/rows/row_names.h"

#include "models/domain/text.h"
#include "models/suite/test_identity.h"

namespace crosshatch {
namespace {

std::string fileUnderRules(const RowRules& rules, std::string_view reported, std::string_view row)
{
    for (const std::string& file : {replaced(reported, '\\', '/'), plainFile(reported)}) {
        for (const std::string& prefix : rules.prefixes) {
            if (file.starts_with(prefix))
                return rowFile(std::string_view(file).substr(prefix.size()));
        }
    }
    return std::string(row);
}

} // namespace

void renameRows(std::span<Attempt> attempts, const RowRules& rules, TestCatalog& catalog,
                SpellingTable& spellings)
{
    struct Renamed {
        Spelling old;
        std::vector<std::string> devices;
        std::string device;
        GroupId group{};
    };
    std::map<std::pair<SpellingId, GroupId>, Renamed> classes;
    for (Attempt& attempt : attempts) {
        const GroupId oldGroup = catalog.groupOf(attempt.test);
        const auto [entry, added] = classes.try_emplace({attempt.spelling, oldGroup});
        auto& [old, devices, device, group] = entry->second;
        if (added) {
            old = spellings[attempt.spelling];
            devices = rules.devices;
            if (!old.token.empty())
                devices.push_back(old.token.substr(1));
            const auto parts = splitClass(old.className, devices);
            const TestGroup row = catalog.group(oldGroup);
            device = parts.device;
            group = catalog.intern({fileUnderRules(rules, old.file, row.file), row.suites,
                                    withoutAddresses(parts.stem)});
        }
        auto name = old.nameWithDevice(catalog.name(attempt.test));
        Spelling spelling{old.file, old.className, device};
        spelling.nameWithAddresses = old.nameWithAddresses;
        if (const auto token = findDeviceToken(name, device, devices)) {
            spelling.token = "_" + std::string(token.device);
            spelling.tail =
                static_cast<std::uint32_t>(name.size() - token.position - spelling.token.size());
            name.erase(token.position, spelling.token.size());
        }
        attempt.test = catalog.intern(group, name);
        if (spelling != old)
            attempt.spelling = spellings.intern(spelling);
    }
}

} // namespace crosshatch
