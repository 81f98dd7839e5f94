#include "importers/results/reports/python_names.h"
#include "importers/results/reports/report_quirks.h"
#include "importers/results/reports/report_records.h"
#include "models/domain/text.h"

#include <array>

namespace crosshatch {
namespace {

constexpr std::array<std::string_view, 2> unexpectedSuccessStarts{
    "Unexpected success, please remove", "expected test to fail, but it passed"};

/// PyTorch runs each disabled test 50 times to see if it still fails, or 15 times under ASAN.
/// Only its own spelling of classes counts: its plugin records a failed try inside the testcase,
/// so that a long series of equal testcases cannot be tries.
bool isSeriesOfDisabledTest(std::size_t length, std::string_view file, std::string_view className)
{
    constexpr std::size_t fewestRepeats = 15;
    return length >= fewestRepeats && !file.empty() && !className.empty()
           && !contains(className, ".");
}

/// An OpInfo test's failure is wrapped in an exception that names only the sample.
std::string messageWithCauseOfSample(std::string_view message, std::string_view traceback)
{
    if (!message.starts_with("Exception: Caused by "))
        return {};
    const auto wrapped = traceback.rfind("\nThe above exception was the direct cause");
    if (wrapped == std::string_view::npos)
        return {};
    return std::string(exceptionLineIn(traceback.substr(0, wrapped))) + "\n\n"
           + std::string(message);
}

/// PyTorch's clean-up takes the module of a plain function for a class, and its folder for a file.
bool isModuleOfPlainFunction(std::string_view dottedFile, std::string_view className)
{
    return isTestModule(className) && !contains(className, ".")
           && !isTestModule(afterLast(dottedFile, '.'));
}

} // namespace

extern const ReportQuirks pytorchQuirks{
    .unexpectedSuccesses = unexpectedSuccessStarts,
    // Its plugin prints the tuple that was meant to colour the word.
    .rerunWord = "('RERUN', {'yellow': True})",
    .onlyDisabledMark = "--rerun-disabled-tests",
    .isDeliberateSeries = isSeriesOfDisabledTest,
    .messageWithCause = messageWithCauseOfSample,
    .isModuleAsClass = isModuleOfPlainFunction,
};

} // namespace crosshatch
