#include "importers/dialects/pytest/reading/lists/json_faults.h"

#include <simdjson.h>

namespace crosshatch {

std::string jsonFaultIn(std::string_view text)
{
    text.remove_prefix(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    simdjson::dom::parser parser;
    const auto error = parser.parse(text.data(), text.size()).error();
    return error ? simdjson::error_message(error) : "";
}

} // namespace crosshatch
