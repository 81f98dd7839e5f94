#include "models/suite/copied_tests.h"

#include "models/domain/text.h"
#include "models/suite/device_naming.h"
#include "models/suite/first_answer.h"

#include <algorithm>

namespace crosshatch {
namespace {

CopyClass copyClassNamed(std::string_view className)
{
    return firstAnswerOf<&Dialect::devices, &DeviceNaming::splitCopyClass>(className);
}

} // namespace

bool isCopyClass(std::string_view className)
{
    return static_cast<bool>(copyClassNamed(className));
}

std::optional<SharedRow> sharedRowOf(std::string_view className, std::string_view name)
{
    CopyClass copies = copyClassNamed(className);
    const auto device = afterLast(name, '_');
    const auto stem = beforeLast(name, '_');
    // "test_cpu" is no copy of "test".
    if (std::ranges::count(copies.devices, device) == 0 || !contains(stem, "_"))
        return std::nullopt;
    return SharedRow{std::move(copies.stem), std::string(stem), std::string(device)};
}

bool sharesRowOfCopies(const NameForm& nameForm)
{
    return !nameForm.token.empty() && isCopyClass(nameForm.className);
}

} // namespace crosshatch
