#pragma once

// The layout here is part of the store's format: changing it takes a new schema version.

#include "models/domain/run_facts.h"

namespace crosshatch {

std::string encodeFacts(const RunFacts& facts);
RunFacts decodeFacts(std::string_view blob);

} // namespace crosshatch
