#include "importers/results/remote/reply_text.h"

#include "importers/results/json/json.h"
#include "importers/results/remote/connection.h"
#include "models/domain/text.h"
#include "models/domain/utf8.h"

#include <charconv>

namespace crosshatch::remote {
namespace {

std::string serversWords(const Reply& reply)
{
    if (const auto json = Json::parse(reply.body))
        return (*json)["message"].string() + (*json)["error"].string();
    // An object store's XML repeats the link's signature.
    const auto text = trimmed(reply.body);
    return text.starts_with('<') ? "" : std::string(firstLine(text));
}

} // namespace

std::optional<std::int64_t> wholeNumber(std::string_view text)
{
    std::int64_t number = 0;
    const auto [end, failure] = std::from_chars(text.begin(), text.end(), number);
    const bool isWhole = failure == std::errc() && end == text.end() && text.front() != '-';
    return isWhole ? std::optional(number) : std::nullopt;
}

bool isWebPage(const Reply& reply)
{
    const auto start = lowered(trimmed(std::string_view(reply.body).substr(0, 256)));
    return start.starts_with("<!doctype html") || start.starts_with("<html")
           || (start.starts_with('<') && contains(reply.header("content-type"), "html"));
}

std::string faultText(const Reply& reply)
{
    if (reply.breakdown != Breakdown::None)
        return reply.breakdownText;
    if (isWebPage(reply) && (reply.status == 200 || reply.status == 429))
        return "answered with a web page and not with data, as a bot challenge or a login does";
    const auto words = serversWords(reply);
    return "HTTP " + std::to_string(reply.status) + (words.empty() ? "" : ": " + words);
}

std::string safeToShow(std::string text, const std::string& secret)
{
    constexpr std::string_view blot = "***";
    constexpr std::size_t longest = 400;
    for (auto at = text.find(secret); !secret.empty() && at != std::string::npos;
         at = text.find(secret, at + blot.size()))
        text.replace(at, secret.size(), blot);
    text = firstLine(text);
    return text.size() <= longest ? text : text.substr(0, characterStart(text, longest)) + "...";
}

} // namespace crosshatch::remote
