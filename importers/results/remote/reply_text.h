#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace crosshatch::remote {

struct Reply;

/// Digits and nothing else.
std::optional<std::int64_t> wholeNumber(std::string_view text);

/// A bot challenge or a login page, whatever its status.
bool isWebPage(const Reply& reply);

/// Why a request failed, with the server's own words if it gave any.
std::string faultText(const Reply& reply);

/// One short line with no `secret` in it.
std::string safeToShow(std::string text, const std::string& secret);

} // namespace crosshatch::remote
