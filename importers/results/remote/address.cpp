#include "importers/results/remote/address.h"

#include "models/domain/text.h"

#include <curl/curl.h>

#include <algorithm>
#include <memory>

namespace crosshatch::remote {

std::optional<Address> parseAddress(const std::string& text, const std::string& base)
{
    const std::unique_ptr<CURLU, void (*)(CURLU*)> url(curl_url(), curl_url_cleanup);
    const auto set = [&](const std::string& to) {
        return curl_url_set(url.get(), CURLUPART_URL, to.c_str(), 0) == CURLUE_OK;
    };
    const auto get = [&](CURLUPart part, unsigned flags = 0) {
        char* value = nullptr;
        curl_url_get(url.get(), part, &value, flags);
        const std::unique_ptr<char, void (*)(void*)> owner(value, curl_free);
        return std::string(value ? value : "");
    };
    if (!url || text.empty() || (!base.empty() && !set(base)) || !set(text))
        return std::nullopt;
    const auto scheme = get(CURLUPART_SCHEME);
    if (scheme != "http" && scheme != "https")
        return std::nullopt;

    Address address{.whole = get(CURLUPART_URL),
                    .host = lowered(get(CURLUPART_HOST)),
                    .path = get(CURLUPART_PATH)};
    const auto server = scheme + "://" + address.host;
    const auto port = get(CURLUPART_PORT);
    address.origin = server + ":" + get(CURLUPART_PORT, CURLU_DEFAULT_PORT);
    address.shown = server + (port.empty() ? "" : ":" + port) + address.path;
    address.holdsCredentials = !get(CURLUPART_USER).empty() || !get(CURLUPART_PASSWORD).empty();
    return address;
}

std::string percentEncoded(std::string_view text)
{
    std::string encoded;
    for (const char c : text) {
        if (isAlphanumeric(c) || contains("-._~", {&c, 1}))
            encoded += c;
        else
            encoded += '%' + uppered(hexDigits(static_cast<unsigned char>(c), 2));
    }
    return encoded;
}

std::string nextPageIn(std::string_view linkHeader)
{
    // Not split at commas, which a URL may hold.
    for (const auto link : split(linkHeader, "<")) {
        const auto end = link.find('>');
        if (end == std::string_view::npos)
            continue;
        const auto parameters = lowered(link.substr(end + 1));
        if (std::ranges::count(split(parameters, ";,=\" "), "next") > 0)
            return std::string(link.substr(0, end));
    }
    return {};
}

} // namespace crosshatch::remote
