#pragma once

#include "models/domain/origin.h"

#include <string_view>

namespace crosshatch {

/// "https://github.com/a/b" for any spelling of that remote, without a user name or a token. Empty
/// for a local path.
std::string projectPageOf(std::string_view remoteUrl);

/// The pull requests and issues that a text names, by address or as "#123". `projectPage` may be
/// empty.
std::vector<Link> linksIn(std::string_view text, const std::string& projectPage);

/// The same for a commit's message, where forges have their own ways to name its pull request.
std::vector<Link> linksOfCommit(std::string_view message, const std::string& projectPage);

} // namespace crosshatch
