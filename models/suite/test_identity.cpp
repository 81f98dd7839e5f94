#include "models/suite/test_identity.h"

#include "models/domain/skip_list.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"
#include "models/suite/device_naming.h"
#include "models/suite/file_naming.h"
#include "models/suite/first_answer.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// Whether the digits between the two texts are an address, and not a constant such as 0xFFFF0000.
bool isAddress(std::string_view before, std::size_t digits, std::string_view after)
{
    // Python's repr, and the same after a generator has made an identifier of it.
    if (before.ends_with(" at 0x"))
        return digits >= 6 && contains(before, "<");
    if (before.ends_with("_at_0x"))
        return digits >= 9;
    // A mock's repr, and GoogleTest's form of a C string.
    return digits >= 6
           && (before.ends_with("id='") ? after.starts_with("'>")
                                        : after.starts_with(" pointing to"));
}

/// "nn/test_pooling" for "../test/nn/test_pooling_xpu.py".
std::string comparablePath(std::string_view file)
{
    const auto path = replaced(file, '\\', '/');
    auto parts = split(beforeLast(path, '/'), "/");
    std::erase_if(parts, [](std::string_view part) {
        return part == ".." || part == "."
               || std::ranges::count(runnerFolders(), std::string(part) + "/") > 0;
    });
    return "/" + joined(parts, "/") + (parts.empty() ? "" : "/") + testFileStem(file);
}

std::optional<FileNaming::Original> originalOf(const std::string& plain)
{
    return firstAnswerOf<&Dialect::files, &FileNaming::originalOf>(plain);
}

} // namespace

ClassSplit splitClass(std::string_view className, std::span<const std::string> moreDevices)
{
    for (const DeviceNaming* naming : partsOfDialects<&Dialect::devices>()) {
        if (!naming->splitClass)
            continue;
        if (auto parts = naming->splitClass(className, moreDevices); !parts.device.empty())
            return parts;
    }
    return {className};
}

DeviceToken findDeviceToken(std::string_view name, std::string_view classDevice,
                            std::span<const std::string> moreDevices)
{
    return firstAnswerOf<&Dialect::devices, &DeviceNaming::findToken>(name, classDevice,
                                                                      moreDevices);
}

bool isOneWord(std::string_view name)
{
    return std::ranges::all_of(name, [](char c) { return isAlphanumeric(c) || c == '_'; });
}

std::string withoutAddresses(std::string_view name)
{
    std::string plain;
    for (std::size_t at = 0; at < name.size();) {
        plain += name[at++];
        if (!plain.ends_with("0x") && !plain.ends_with("id='"))
            continue;
        const auto end =
            std::min(name.find_first_not_of("0123456789abcdefABCDEF", at), name.size());
        if (isAddress(plain, end - at, name.substr(end))) {
            plain += "…";
            at = end;
        }
    }
    return plain;
}

const std::vector<std::string>& runnerFolders()
{
    static const auto all = [] {
        std::vector<std::string> folders{""};
        for (const FileNaming* naming : partsOfDialects<&Dialect::files>()) {
            if (!naming->runnerFolder.empty())
                folders.emplace_back(naming->runnerFolder);
        }
        return folders;
    }();
    return all;
}

std::string plainFile(std::string_view reportedFile)
{
    auto file = replaced(reportedFile, '\\', '/');
    for (const FileNaming* naming : partsOfDialects<&Dialect::files>()) {
        if (const auto at = file.find(naming->portsFolder); at != std::string::npos)
            file.erase(0, at + naming->portsFolder.size());
    }
    while (file.starts_with("../"))
        file.erase(0, 3);
    if (file.starts_with("./"))
        file.erase(0, 2);
    for (const FileNaming* naming : partsOfDialects<&Dialect::files>()) {
        if (naming->dropPrefixes)
            naming->dropPrefixes(file);
    }
    return file;
}

std::string rowFile(std::string_view reportedFile)
{
    auto file = plainFile(reportedFile);
    auto original = originalOf(file);
    return original ? std::move(original->file) : file;
}

int distanceFromRowFile(std::string_view reportedFile)
{
    const auto plain = plainFile(reportedFile);
    if (plain == rowFile(plain))
        return 0;
    const auto original = originalOf(plain);
    return original ? original->distance : 1;
}

std::string testFileStem(std::string_view file)
{
    auto name = file.substr(file.find_last_of("/\\") + 1);
    if (name.ends_with(".py"))
        name.remove_suffix(3);
    if (const auto stem = beforeLast(name, '_');
        stem != "test" && isKnownBackend(afterLast(name, '_')))
        name = stem;
    return std::string(name);
}

bool isSameTestFile(std::string_view listed, std::string_view reported)
{
    const auto left = comparablePath(listed);
    const auto right = comparablePath(reported);
    return listed.ends_with(".py") && (left.ends_with(right) || right.ends_with(left));
}

bool namesFile(const SkipList& list, std::string_view reportedFile)
{
    const auto folder = std::string(beforeLast(list.path, '/'));
    return isSameTestFile(list.key.starts_with("../") ? list.key : folder + "/" + list.key,
                          reportedFile);
}

} // namespace crosshatch
