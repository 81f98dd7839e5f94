#pragma once

// What the readers of all formats use to fill a Report.

#include "models/domain/report.h"

namespace crosshatch {

struct TestName {
    std::string file;
    std::string className;
    std::string name;

    bool operator==(const TestName&) const = default;
};

struct TryResult {
    Outcome outcome = Outcome::Pass;
    std::string_view message;
    std::string traceback;

    /// Subtests give several: the worst decides, and all their texts are kept.
    void addEvent(std::string_view tag, std::string_view type, std::string_view said,
                  std::string_view text);
};

/// The line of a Python traceback that names its last exception, or else its first line.
std::string_view exceptionLineIn(std::string_view traceback);

/// Why a test with these names cannot be kept, or empty.
std::string faultInNames(std::initializer_list<std::string_view> names);

/// Interns the names, and leaves adding the record to the caller.
Record recordFor(Report& report, const TestName& test);
/// Cuts the texts to their limits. An empty one leaves the record's own.
void setTexts(Report& report, Record& record, std::string_view message, std::string_view traceback);
void addRecord(Report& report, Record record, const TryResult& result);

} // namespace crosshatch
