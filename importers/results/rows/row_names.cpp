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
                NameFormTable& nameForms)
{
    struct Renamed {
        NameForm old;
        std::vector<std::string> devices;
        std::string device;
        GroupId group{};
    };
    std::map<std::pair<NameFormId, GroupId>, Renamed> classes;
    for (Attempt& attempt : attempts) {
        const GroupId oldGroup = catalog.groupOf(attempt.test);
        const auto [entry, added] = classes.try_emplace({attempt.nameForm, oldGroup});
        auto& [old, devices, device, group] = entry->second;
        if (added) {
            old = nameForms[attempt.nameForm];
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
        NameForm nameForm{old.file, old.className, device};
        nameForm.nameWithAddresses = old.nameWithAddresses;
        if (const auto token = findDeviceToken(name, device, devices)) {
            nameForm.token = "_" + std::string(token.device);
            nameForm.tail =
                static_cast<std::uint32_t>(name.size() - token.position - nameForm.token.size());
            name.erase(token.position, nameForm.token.size());
        }
        attempt.test = catalog.intern(group, name);
        if (nameForm != old)
            attempt.nameForm = nameForms.intern(nameForm);
    }
}

} // namespace crosshatch
