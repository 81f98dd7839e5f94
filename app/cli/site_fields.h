#pragma once

#include "models/documents/json_object.h"
#include "models/domain/origin.h"
#include "models/domain/skip_site.h"

namespace crosshatch {

/// `file`, `line` and `kind`.
JsonObject siteAsJson(const SkipSite& site);
void addOrigin(JsonObject& json, const Origin& origin);
std::vector<JsonObject> linksAsJson(const std::vector<Link>& links);

std::string originForPeople(const Origin& origin);
/// The commit, the certainty, the author and the date.
std::vector<std::string> originAsFields(const Origin& origin);

} // namespace crosshatch
