#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace crosshatch::remote {

/// Digits and nothing else.
std::optional<std::int64_t> wholeNumber(std::string_view text);

/// A part of a service's reply. What is missing, null or of another type reads as empty or zero.
class JsonValue {
public:
    static std::optional<JsonValue> parse(std::string_view json);

    JsonValue operator[](std::string_view key) const;
    bool isList() const;
    std::vector<JsonValue> items() const;
    std::string text() const;
    /// Also from a text, since services quote 64-bit numbers.
    std::int64_t number() const;
    bool isTrue() const;
    std::string json() const;

private:
    struct Node;

    std::shared_ptr<const Node> m_node;
};

} // namespace crosshatch::remote
