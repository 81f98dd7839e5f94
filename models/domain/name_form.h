#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace crosshatch {

/// How one runner wrote the tests of a row. With the row's name it gives back the reported one.
struct NameForm {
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
    auto operator<=>(const NameForm&) const = default;
};

} // namespace crosshatch
