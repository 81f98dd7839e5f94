#pragma once

#include "models/domain/report.h"

#include <span>
#include <string>
#include <string_view>

namespace crosshatch {

/// The attributes of a `<testcase>` that has parameters apart from its name.
struct CaseWithParameters {
    std::string_view className;
    std::string_view name;
    std::string_view typeParam;
    std::string_view valueParam;
};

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
    /// Nothing unless those parameters name one device.
    SpeltCase (*spellDevice)(const CaseWithParameters& reported) = nullptr;
};

} // namespace crosshatch
