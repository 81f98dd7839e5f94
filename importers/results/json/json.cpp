#include "importers/results/json/json.h"

#include "importers/results/text/time_values.h"
#include "models/domain/byte_order_mark.h"
#include "models/domain/text.h"

#include <simdjson.h>

#include <algorithm>
#include <bit>
#include <charconv>

namespace crosshatch {
namespace {

bool isSurrogateEscape(std::string_view text, std::string_view digits)
{
    return text.size() >= 6 && text.starts_with("\\u") && toLower(text[2]) == 'd'
           && digits.find(toLower(text[3])) != std::string_view::npos;
}

std::string withoutPythonisms(std::string_view json)
{
    std::string plain;
    for (bool inText = false; !json.empty();) {
        std::size_t taken = 1;
        if (isSurrogateEscape(json, "89ab") && isSurrogateEscape(json.substr(6), "cdef")) {
            plain += json.substr(0, taken = 12);
        } else if (isSurrogateEscape(json, "89abcdef")) {
            plain += "\uFFFD";
            taken = 6;
        } else if (!inText && (json.starts_with("NaN") || json.starts_with("Infinity"))) {
            plain += '0';
            taken = json[0] == 'N' ? 3 : 8;
        } else {
            inText ^= json[0] == '"';
            plain += json.substr(0, taken = json[0] == '\\' && json.size() > 1 ? 2 : 1);
        }
        json.remove_prefix(taken);
    }
    return plain;
}

} // namespace

struct Json::Access {
    static simdjson::dom::element of(const Json& json)
    {
        return std::bit_cast<simdjson::dom::element>(json.m_handle);
    }

    static Json wrap(simdjson::dom::element element, const Json& parent)
    {
        Json json;
        json.m_document = parent.m_document;
        json.m_handle = std::bit_cast<decltype(json.m_handle)>(element);
        json.m_kind = element.is_string()   ? Kind::Text
                      : element.is_array()  ? Kind::List
                      : element.is_object() ? Kind::Object
                      : element.is_null()   ? Kind::Missing
                      : element.is_bool()   ? Kind::Truth
                                            : Kind::Number;
        return json;
    }
};

Json Json::operator[](std::string_view key) const
{
    if (!isObject())
        return {};
    const simdjson::dom::object object = Access::of(*this).get_object().value_unsafe();
    for (auto at = object.begin(), end = object.end(); at != end; ++at) {
        if (at.key_length() == key.size()
            && std::ranges::equal(at.key(), key, {}, toLower, toLower))
            return Access::wrap(at.value(), *this);
    }
    return {};
}

bool Json::has(std::string_view key) const
{
    return isObject()
           && Access::of(*this).get_object().value_unsafe().at_key_case_insensitive(key).error()
                  == simdjson::SUCCESS;
}

std::vector<Json> Json::items() const
{
    std::vector<Json> items;
    if (isList()) {
        const simdjson::dom::array array = Access::of(*this).get_array().value_unsafe();
        for (const simdjson::dom::element item : array)
            items.push_back(Access::wrap(item, *this));
    }
    return items;
}

std::vector<std::pair<std::string_view, Json>> Json::members() const
{
    std::vector<std::pair<std::string_view, Json>> members;
    if (isObject()) {
        const simdjson::dom::object object = Access::of(*this).get_object().value_unsafe();
        for (const auto [key, value] : object)
            members.emplace_back(key, Access::wrap(value, *this));
    }
    return members;
}

std::string_view Json::text() const
{
    return m_kind == Kind::Text ? Access::of(*this).get_string().value_unsafe()
                                : std::string_view();
}

std::int64_t Json::number() const
{
    std::int64_t number = 0;
    if (m_kind == Kind::Number && !Access::of(*this).get(number))
        return number;
    // pandas turns a column of ids into "60000000001.0"; a spreadsheet's "6E+10" has lost digits.
    const auto digits = m_kind == Kind::Number ? json() : std::string(trimmed(text()));
    const auto [rest, failure] =
        std::from_chars(digits.data(), digits.data() + digits.size(), number);
    const std::string_view fraction(rest, digits.data() + digits.size());
    return failure == std::errc() && (fraction.empty() || fraction == ".0") ? number : 0;
}

std::uint32_t Json::milliseconds() const
{
    if (m_kind != Kind::Number)
        return parseSeconds(trimmed(text()));
    return toMilliseconds(Access::of(*this).get_double().value_unsafe());
}

std::string Json::json() const
{
    return *this ? simdjson::minify(Access::of(*this)) : "null";
}

struct JsonParser::Parser : simdjson::dom::parser {};

JsonParser::JsonParser() : m_parser(std::make_unique<Parser>()) {}
JsonParser::~JsonParser() = default;

std::optional<Json> JsonParser::parse(const std::string& text)
{
    simdjson::dom::element root;
    if (m_parser->parse(text.data(), text.size()).get(root)) {
        const auto plain = withoutPythonisms(text);
        if (plain == text || m_parser->parse(plain.data(), plain.size()).get(root))
            return std::nullopt;
    }
    return Json::Access::wrap(root, {});
}

std::optional<Json> Json::parse(std::string_view text)
{
    const auto document = std::make_shared<JsonParser>();
    auto root = document->parse(std::string(text.substr(byteOrderMarkSize(text))));
    if (root)
        root->m_document = document;
    return root;
}

} // namespace crosshatch
