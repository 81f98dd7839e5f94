#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace crosshatch::remote {

/// An http or https URL.
struct Address {
    std::string whole;
    /// "https://host:443": what decides who may see a token.
    std::string origin;
    std::string host;
    std::string path;
    /// For messages: with no query, which signs a download link, and no user or password.
    std::string shown;
    bool holdsCredentials = false;

    bool isEncrypted() const { return origin.starts_with("https:"); }
};

/// `text` may be relative to `base`.
std::optional<Address> parseAddress(const std::string& text, const std::string& base = {});

std::string percentEncoded(std::string_view text);

/// The target with rel="next" in a Link header, or nothing.
std::string nextPageIn(std::string_view linkHeader);

} // namespace crosshatch::remote
