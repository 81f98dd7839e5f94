#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace crosshatch {

/// The parameter of a test that names its backend, as in "test_blur[cuda-3]".
struct DeviceParameter {
    /// As a column is called: "cuda:1", or a library with its device, as in "cupy-gpu".
    std::string name;
    /// The device alone, else the library.
    std::string device;
    /// What was taken out of the test's name, such as "cuda-", and how many bytes followed it.
    /// Empty if the row keeps it, in a column that holds several devices.
    std::string text;
    std::uint32_t tail = 0;
    /// The machine is known to be of this device.
    bool isOfMachine = false;

    std::string takenFrom(std::string_view testName) const;
    DeviceParameter keptInRow() const { return {name, device}; }
    explicit operator bool() const { return !name.empty(); }
    auto operator<=>(const DeviceParameter&) const = default;
};

/// How one runner wrote the tests of a row. With the row's name it gives back the reported one.
struct NameForm {
    std::string file;
    std::string className;
    /// The device that the class was generated for, or empty for a plain class.
    std::string device;
    /// What was taken out of the name, such as "_cuda", and how many bytes followed it.
    std::string token;
    std::uint32_t tail = 0;
    /// The reported name, if the row's has lost its memory addresses or has its device spelt out.
    std::string exactName;
    /// Only in a plain class.
    DeviceParameter parameter;

    /// The one in its tests' names, else that of its class.
    std::string deviceInName() const { return token.empty() ? device : token.substr(1); }
    /// The row's name with its device put back.
    std::string nameWithDevice(std::string_view rowName) const;
    std::string reportedName(std::string_view rowName) const;
    auto operator<=>(const NameForm&) const = default;
};

} // namespace crosshatch
