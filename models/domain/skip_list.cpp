#include "models/domain/skip_list.h"

#include "models/domain/backend.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

/// "nn/test_pooling" for "../test/nn/test_pooling_xpu.py".
std::string comparablePath(std::string_view file)
{
    const auto path = replaced(file, '\\', '/');
    auto parts = split(beforeLast(path, '/'), "/");
    std::erase_if(parts, [](auto part) { return part == ".." || part == "." || part == "test"; });
    return "/" + joined(parts, "/") + (parts.empty() ? "" : "/") + testFileStem(file);
}

} // namespace

std::string_view nameOf(SiteFault::Kind kind)
{
    return faultNames[static_cast<std::size_t>(kind)];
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
