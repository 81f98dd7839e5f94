#pragma once

#include <cstdint>
#include <iosfwd>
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
    JsonObject& addTruth(std::string_view key, bool value);

    std::string text() const { return "{" + m_members + "}"; }
    /// Writes it as a line, and starts again with no members.
    void moveLineTo(std::ostream& out);

private:
    std::string& start(std::string_view key);

    std::string m_members;
};

} // namespace crosshatch
