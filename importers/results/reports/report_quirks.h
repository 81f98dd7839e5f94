#pragma once

#include <span>
#include <string>
#include <string_view>

namespace crosshatch {

/// How one suite bends the formats that all runners share.
struct ReportQuirks {
    /// How its failures start that mean an unexpected success.
    std::span<const std::string_view> unexpectedSuccesses;
    /// What it prints in place of pytest's RERUN.
    std::string_view rerunWord;
    /// What the reason of a skip holds in a job that ran only the disabled tests.
    std::string_view onlyDisabledMark;
    /// Whether so many equal testcases in a row are repeats on purpose, and not tries.
    bool (*isDeliberateSeries)(std::size_t length, std::string_view file,
                               std::string_view className) = nullptr;
    /// A better message for a failure that only wraps its cause. Empty for any other.
    std::string (*messageWithCause)(std::string_view message, std::string_view traceback) = nullptr;
    /// Whether a testcase's class is in truth its module, and its file that module's folder.
    bool (*isModuleAsClass)(std::string_view dottedFile, std::string_view className) = nullptr;
};

} // namespace crosshatch
