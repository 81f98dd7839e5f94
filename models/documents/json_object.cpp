#include "models/documents/json_object.h"

#include "models/domain/text.h"
#include "models/domain/utf8.h"

#include <algorithm>
#include <ostream>

namespace crosshatch {
namespace {

void appendString(std::string& json, std::string_view text)
{
    json += '"';
    const auto needsCare = [](char c) { return c < ' ' || c > '~' || c == '"' || c == '\\'; };
    for (;;) {
        const auto plain =
            static_cast<std::size_t>(std::ranges::find_if(text, needsCare) - text.begin());
        json.append(text.substr(0, plain));
        text.remove_prefix(plain);
        if (text.empty())
            break;
        const auto [value, length] = firstCodePoint(text);
        // Some readers of JSON Lines also break lines at U+0085, U+2028 and U+2029.
        if (length == 0) {
            json += "\\ufffd";
        } else if (value == '\n') {
            json += "\\n";
        } else if (value < ' ' || (value >= 0x7F && value < 0xA0) || value == 0x2028
                   || value == 0x2029) {
            json += "\\u" + hexDigits(value, 4);
        } else {
            json.append(value == '"' || value == '\\' ? 1 : 0, '\\').append(text.substr(0, length));
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    json += '"';
}

} // namespace

JsonObject& JsonObject::add(std::string_view key, std::string_view text)
{
    appendString(start(key), text);
    return *this;
}

JsonObject& JsonObject::add(std::string_view key, std::uint64_t number)
{
    start(key) += std::to_string(number);
    return *this;
}

JsonObject& JsonObject::add(std::string_view key, const JsonObject& object)
{
    start(key) += object.text();
    return *this;
}

JsonObject& JsonObject::add(std::string_view key, const std::vector<JsonObject>& objects)
{
    start(key) += '[';
    for (const JsonObject& object : objects)
        m_members.append(&object == objects.data() ? "" : ",").append(object.text());
    m_members += ']';
    return *this;
}

JsonObject& JsonObject::addOrNull(std::string_view key, std::string_view text)
{
    if (!text.empty())
        return add(key, text);
    start(key) += "null";
    return *this;
}

JsonObject& JsonObject::addTruth(std::string_view key, bool value)
{
    start(key) += value ? "true" : "false";
    return *this;
}

void JsonObject::moveLineTo(std::ostream& out)
{
    out << m_members.insert(0, 1, '{').append("}\n");
    m_members.clear();
}

std::string& JsonObject::start(std::string_view key)
{
    if (!m_members.empty())
        m_members += ',';
    appendString(m_members, key);
    return m_members += ':';
}

} // namespace crosshatch
