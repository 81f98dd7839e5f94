// GoogleTest, and the macros that projects wrap around it.

#include "models/suite/dialect.h"
#include "importers/dialects/googletest/case_device.h"
#include "importers/dialects/googletest/cpp/test_names.h"
#include "importers/dialects/googletest/filters/filter_list.h"
#include "importers/dialects/googletest/reading/sites.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"
#include "models/suite/device_naming.h"
#include "models/suite/rerunning.h"
#include "models/suite/skip_conventions.h"

#include <array>

namespace crosshatch {
namespace googletest {

extern const Editing editing;

namespace {

/// GoogleTest's XML names the source and not the program, which is most often named after it.
std::optional<RerunTarget> filterTarget(const std::string& path, const NameForm& nameForm,
                                        std::string_view reportedName)
{
    const auto name = caseNameOf(nameForm.file, nameForm.className, reportedName);
    const auto fileName = afterLast(afterLast(path, '/'), '\\');
    const bool isProgram = nameForm.className.empty() && !nameForm.file.empty()
                           && (!contains(fileName, ".") || fileName.ends_with(".exe"));
    if (!name || (!isProgram && !isCppFile(path)))
        return std::nullopt;
    const std::string stem(beforeLast(fileName, '.'));
    const auto program = isProgram ? shellWord(path.starts_with('/') ? path : "./" + path)
                         : isOneWord(replaced(stem, '-', '_'))
                             ? "\"${GTEST_PROGRAM:-./" + stem + "}\""
                             : "\"${GTEST_PROGRAM:?}\"";
    return RerunTarget{program + (name->isDisabled() ? " --gtest_also_run_disabled_tests" : "")
                           + " --gtest_filter",
                       name->whole(), "=", ":"};
}

const OtherLanguage language{.isSource = isCppFile,
                             .isList = isFilterFile,
                             .index = indexTests,
                             .scan = scanFiles,
                             .anchors = anchorsIn,
                             .entriesOnLine = [](std::string_view line) {
                                 return split(line.starts_with(filterFlag) ? line : "", "=:-");
                             }};
const SkipConventions skips{.stockReasons = {disabledReason}};
constexpr std::array<std::string_view, 1> plainDevices{"metal"};
const DeviceNaming devices{.onlyInParameters = plainDevices,
                           .addFactsOfColumn = [](Facts& facts, std::string_view column) {
                               facts[backendFact] = backendOf(column);
                           }};
const ReportQuirks quirks{.spellDevice = spellDevice};
const Rerunning rerunning{.target = filterTarget};

} // namespace
} // namespace googletest

extern const Dialect googletestDialect{
    .name = "googletest",
    .language = &googletest::language,
    .skips = &googletest::skips,
    .devices = &googletest::devices,
    .quirks = &googletest::quirks,
    .rerunning = &googletest::rerunning,
    .editing = &googletest::editing,
};

} // namespace crosshatch
