#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace crosshatch {

/// How one runner wrote the tests of a row. With the row's name it gives back the reported one.
struct Spelling {
    std::string file;
    std::string className;
    /// The device that the class was generated for, or empty for a plain class.
    std::string device;
    /// What was taken out of the name, such as "_cuda", and how many bytes followed it.
    std::string token;
    std::uint32_t tail = 0;
    /// The reported name, if it holds memory addresses, which the row's name has lost.
    std::string nameWithAddresses;

    /// The row's name with its device put back.
    std::string nameWithDevice(std::string_view rowName) const;
    std::string reportedName(std::string_view rowName) const;
    auto operator<=>(const Spelling&) const = default;
};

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

/// "<function f at 0x…>" for "<function f at 0x7efc612222a0>", which each process spells anew.
std::string withoutAddresses(std::string_view name);

/// What is left of a file's path when each runner's own prefixes are taken off.
std::string plainFile(std::string_view reportedFile);

/// The file of a row: the plain file, or the upstream one that a vendor's file stands for.
std::string rowFile(std::string_view reportedFile);

} // namespace crosshatch
