#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace crosshatch {

/// Builds one JSON object, on one line.
class JsonObject {
public:
    JsonObject& add(std::string_view key, std::string_view text);
    JsonObject& add(std::string_view key, std::uint64_t number);
    JsonObject& add(std::string_view key, const JsonObject& object);
    JsonObject& add(std::string_view key, const std::vector<JsonObject>& objects);
    /// Writes null for an empty text.
    JsonObject& addOrNull(std::string_view key, std::string_view text);

    std::string text() const { return "{" + m_members + "}"; }

private:
    std::string& start(std::string_view key);

    std::string m_members;
};

} // namespace crosshatch
