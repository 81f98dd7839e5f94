#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace crosshatch {

class JsonParser;

/// A view of a parsed value. What is missing, null or of another type reads as empty or zero.
class Json {
public:
    enum class Kind : std::uint8_t { Missing, Text, Number, Truth, List, Object };

    /// The value and its parts keep the document alive. For many documents JsonParser is faster.
    static std::optional<Json> parse(std::string_view text);

    Kind kind() const { return m_kind; }
    explicit operator bool() const { return m_kind != Kind::Missing; }
    bool isList() const { return m_kind == Kind::List; }
    bool isObject() const { return m_kind == Kind::Object; }
    bool isTrue() const { return m_kind == Kind::Truth && json() == "true"; }

    /// In any letter case.
    Json operator[](std::string_view key) const;
    /// Also if its value is null.
    bool has(std::string_view key) const;
    std::vector<Json> items() const;
    std::vector<std::pair<std::string_view, Json>> members() const;

    std::string_view text() const;
    std::string string() const { return std::string(text()); }
    /// Also from a text, since ClickHouse quotes 64-bit numbers and CSV has nothing else.
    std::int64_t number() const;
    /// Of a value in seconds.
    std::uint32_t milliseconds() const;
    std::string json() const;

private:
    friend class JsonParser;
    struct Access;

    /// simdjson's own handle, whose header is slow to compile.
    std::array<std::uintptr_t, 2> m_handle{};
    Kind m_kind = Kind::Missing;
    std::shared_ptr<const JsonParser> m_document;
};

class JsonParser {
public:
    JsonParser();
    ~JsonParser();

    /// Valid until the next call. It takes the NaN and the lone surrogates that Python writes.
    std::optional<Json> parse(const std::string& text);

private:
    struct Parser;

    std::unique_ptr<Parser> m_parser;
};

} // namespace crosshatch
