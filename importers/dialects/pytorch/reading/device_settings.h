#pragma once

#include "importers/dialects/pytest/reading/lists/list_file.h"

namespace crosshatch {

/// A setting of a device's test base, such as `op_allowlist`.
struct DeviceSetting {
    std::string_view name;
    const ListRules& rules;
    /// `reach` holds for the tests that the class with the setting runs.
    void (*addEntries)(SkipList& list, const TableWrite& write, const Condition& reach);
};

/// Adds a list for each write to the setting that has entries.
void readDeviceSetting(const DeviceSetting& setting, ListFile& file, SkipLists& found);

/// Whether a test was generated for a device, and so has such a base.
bool hasDeviceBase(const ListedTest& test);

/// For entries whose conditions say all the rest.
EntryMatch matchDeviceTests(const SkipList& list, const ListEntry& entry);

} // namespace crosshatch
