#pragma once

#include "importers/results/rows/learned_backends.h"
#include "models/domain/error.h"

#include <filesystem>
#include <stop_token>

namespace crosshatch {

/// Reads the cases of tests from a checkout, which is opened at the first question. If it cannot be
/// read, that adds to `warnings`, which must outlive the result. Null without a checkout.
DeclaredValues valuesDeclaredIn(const std::filesystem::path& repository, const std::string& commit,
                                std::vector<Diagnostic>& warnings, const std::stop_token& stop);

} // namespace crosshatch
