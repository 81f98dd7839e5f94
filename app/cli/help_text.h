#pragma once

#include <string>

namespace CLI {
class App;
}

namespace crosshatch {

/// CLI11's own layout differs between its versions, and the man page and the completion read this.
std::string helpText(const CLI::App& command, const std::string& words);

} // namespace crosshatch
