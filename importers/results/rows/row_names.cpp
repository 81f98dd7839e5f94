#include "importers/results/rows/row_names.h"

#include "importers/results/rows/copied_rows.h"
#include "importers/results/rows/stable_names.h"
#include "models/domain/text.h"
#include "models/suite/device_parameters.h"
#include "models/suite/test_identity.h"

namespace crosshatch {
namespace {

/// One class of a report, and the few ways in which its tests' names hold their device.
struct ClassRows {
    struct Shape {
        std::string_view device;
        std::uint32_t tail = 0;
        NameFormId nameForm{};
    };

    GroupId group{};
    NameForm plain;
    std::vector<Shape> shapes;
    std::map<DeviceParameter, NameFormId> withParameter;
};

/// By the index of a record.
std::map<std::size_t, std::string_view> recordedDevicesOf(const Report& report)
{
    std::map<std::size_t, std::string_view> devices;
    if (report.recorded) {
        for (const auto& [index, facts] : report.recorded->tests)
            devices.emplace(index, report.recorded->recording.texts[facts.device]);
    }
    return devices;
}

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

bool mayHaveParameters(const Report& report)
{
    return !report.speltCases.empty() || mayHaveParameters(report.names);
}

std::vector<Attempt> attemptsOf(const Report& report, std::span<const std::string> devices,
                                TestCatalog& catalog, NameFormTable& nameForms,
                                StringTable& runMessages)
{
    const StableNames names(report);
    std::vector<ClassRows> classes;
    for (std::uint32_t id = 0; id < report.groups.size(); ++id) {
        const std::string& file = names.fileOf(id);
        auto [stem, device] = splitClass(names.classOf(id), devices);
        const auto suites = unpackGroup(report.groups[id]).suites;
        classes.push_back({catalog.intern({rowFile(file), suites, withoutAddresses(stem)}),
                           {file, std::string(names.classOf(id)), std::move(device)}});
    }
    std::vector<MessageId> messages;
    for (std::uint32_t id = 0; id < report.messages.size(); ++id)
        messages.push_back(MessageId{runMessages.intern(report.messages[id])});

    const auto nameFormOf = [&](ClassRows& rows, std::string_view device, std::uint32_t tail) {
        for (const auto& shape : rows.shapes) {
            if (shape.tail == tail && shape.device == device)
                return shape.nameForm;
        }
        NameForm nameForm = rows.plain;
        if (!device.empty()) {
            nameForm.token = "_" + std::string(device);
            nameForm.tail = tail;
        }
        rows.shapes.push_back({device, tail, nameForms.intern(nameForm)});
        return rows.shapes.back().nameForm;
    };

    const bool hasParameters = mayHaveParameters(report);
    auto recordedDevices =
        hasParameters ? recordedDevicesOf(report) : std::map<std::size_t, std::string_view>();
    const auto nameFormWith = [&](ClassRows& rows, const DeviceParameter& parameter) {
        const auto [entry, isNew] = rows.withParameter.try_emplace(parameter);
        if (isNew) {
            NameForm nameForm = rows.plain;
            nameForm.parameter = parameter;
            entry->second = nameForms.intern(nameForm);
        }
        return entry->second;
    };

    std::vector<Attempt> attempts;
    attempts.reserve(report.records.size());
    std::string rowName;
    for (const Record& record : report.records) {
        ClassRows& rows = classes[record.group];
        auto [name, withAddresses] = names.nameOf(record);
        GroupId group = rows.group;
        if (const auto spelt = report.speltCases.find(attempts.size());
            spelt != report.speltCases.end() && rows.plain.device.empty()) {
            withAddresses = report.names[record.name];
            name = spelt->second.name;
            const TestGroup row = catalog.group(group);
            group = catalog.intern({row.file, row.suites, spelt->second.className});
        }
        const auto token = findDeviceToken(name, rows.plain.device, devices);
        const auto tail = token ? name.substr(token.position + 1 + token.device.size()) : "";
        rowName.assign(token ? name.substr(0, token.position) : name).append(tail);
        auto nameForm = nameFormOf(rows, token.device, static_cast<std::uint32_t>(tail.size()));
        if (hasParameters && rows.plain.device.empty()) {
            const auto recorded = recordedDevices.extract(attempts.size());
            if (const auto parameter =
                    findDeviceParameter(name, {}, recorded ? recorded.mapped() : "")) {
                rowName = parameter.takenFrom(name);
                nameForm = nameFormWith(rows, parameter);
            }
        }
        if (!withAddresses.empty()) {
            NameForm exact = nameForms[nameForm];
            exact.exactName = withAddresses;
            nameForm = nameForms.intern(exact);
        }
        attempts.push_back({catalog.intern(group, rowName), nameForm, messages[record.message],
                            ReportId{}, record.detail, record.milliseconds, record.outcome,
                            record.retried});
    }
    shareRowsOfCopies(attempts, catalog, nameForms);
    return attempts;
}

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
            const bool isSpelt = !old.exactName.empty() && device.empty();
            group = catalog.intern({fileUnderRules(rules, old.file, row.file), row.suites,
                                    isSpelt ? row.className : withoutAddresses(parts.stem)});
        }
        auto name = old.nameWithDevice(catalog.name(attempt.test));
        NameForm nameForm{old.file, old.className, device};
        nameForm.exactName = old.exactName;
        if (const auto token = findDeviceToken(name, device, devices)) {
            nameForm.token = "_" + std::string(token.device);
            nameForm.tail =
                static_cast<std::uint32_t>(name.size() - token.position - nameForm.token.size());
            name.erase(token.position, nameForm.token.size());
        } else if (device.empty() && old.parameter) {
            nameForm.parameter = old.parameter;
            name = old.parameter.takenFrom(name);
        }
        attempt.test = catalog.intern(group, name);
        if (nameForm != old)
            attempt.nameForm = nameForms.intern(nameForm);
    }
    shareRowsOfCopies(attempts, catalog, nameForms);
}

} // namespace crosshatch
