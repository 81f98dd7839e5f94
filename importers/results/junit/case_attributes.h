#pragma once

#include <optional>
#include <string_view>

namespace pugi {
class xml_node;
}

namespace crosshatch {

/// Those of a `<testcase>` that matter. One that it lacks is empty.
struct CaseAttributes {
    std::string_view className;
    std::string_view name;
    std::string_view file;
    std::string_view time;
    std::string_view typeParam;
    std::string_view valueParam;
    /// It has an attribute in which some runners give the outcome.
    bool mayStateOutcome = false;
};

CaseAttributes attributesOf(const pugi::xml_node& testcase);

/// Most testcases are passes, `<testcase a="..." b="..."/>`, with nothing to decode, and starting a
/// parser for one costs more than reading it. For any other text, valid or not, it gives nothing.
std::optional<CaseAttributes> attributesOfBarePass(std::string_view element);

struct PlainSkip {
    CaseAttributes attributes;
    std::string_view type;
    std::string_view message;
    std::string_view text;
};

/// The same for most of the others: one `<skipped type="..." message="...">`, as pytest writes it.
std::optional<PlainSkip> plainSkipOf(std::string_view element);

} // namespace crosshatch
