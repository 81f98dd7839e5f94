#include "models/documents/json_object.h"

#include "models/domain/json_string.h"

#include <ostream>

namespace crosshatch {

JsonObject& JsonObject::add(std::string_view key, std::string_view text)
{
    appendJsonString(start(key), text);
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
    appendJsonString(m_members, key);
    return m_members += ':';
}

} // namespace crosshatch
