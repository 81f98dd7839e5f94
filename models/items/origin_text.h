#pragma once

#include "models/domain/origin.h"

#include <QString>

namespace crosshatch {

QString shortId(const CommitInfo& commit);
/// With "over" where history is missing; empty for a site with no history.
QString ageForUser(const Origin& origin, std::int64_t now);
/// A sentence on when and by whom a site was introduced, as far as that is known.
QString describeOrigin(const Origin& origin, bool inRepository, std::int64_t now);

} // namespace crosshatch
