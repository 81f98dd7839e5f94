#pragma once

#include "models/domain/name_form.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace crosshatch {

struct SkipList;

struct ClassSplit {
    std::string_view stem;
    std::string device;
};

/// Splits "TestFooCUDA". `moreDevices` are lower-case names to accept beside the known ones.
ClassSplit splitClass(std::string_view className, std::span<const std::string> moreDevices = {});

struct DeviceToken {
    /// Where the underscore before the device stands.
    std::size_t position = 0;
    std::string_view device;

    explicit operator bool() const { return !device.empty(); }
};

/// The last place where a test's name holds the device of its class.
DeviceToken findDeviceToken(std::string_view name, std::string_view classDevice,
                            std::span<const std::string> moreDevices = {});

/// Whether it has only letters, digits and underscores.
bool isOneWord(std::string_view name);

/// "<function f at 0x…>" for "<function f at 0x7efc612222a0>", which each process spells anew.
std::string withoutAddresses(std::string_view name);

/// The folders of a checkout that a reported path may start from, with their slash. The first is
/// "".
const std::vector<std::string>& runnerFolders();

/// What is left of a file's path when each runner's own prefixes are taken off.
std::string plainFile(std::string_view reportedFile);

/// The file of a row: the plain file, or the upstream one that a vendor's file stands for.
std::string rowFile(std::string_view reportedFile);

/// Zero for the row's own file, more for a vendor's file that stands for it.
int distanceFromRowFile(std::string_view reportedFile);

/// "test_ops" for "xpu/test_ops_xpu.py": a vendor's port of a file has the tests of the original.
std::string testFileStem(std::string_view file);
/// Whether two paths may be one test file, though written from different folders.
bool isSameTestFile(std::string_view listed, std::string_view reported);
/// Whether a list's key, which is a path, is that file.
bool namesFile(const SkipList& list, std::string_view reportedFile);

} // namespace crosshatch
