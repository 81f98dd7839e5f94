#pragma once

#include "importers/history/repository.h"
#include "models/domain/named_revision.h"

#include <stop_token>
#include <string>
#include <vector>

namespace crosshatch {

/// The branches and tags, the newest first, and then the latest commits of HEAD's first parents.
std::vector<NamedRevision> listRevisions(const Repository& repository, const std::stop_token& stop);

bool hasTag(const Repository& repository, const std::string& name);

} // namespace crosshatch
