#pragma once

#include "importers/dialects/pytest/writing/test_body.h"
#include "models/patch/editing.h"

namespace crosshatch {

/// The condition that the running case is none of those. It goes by their names, which is exact
/// whatever else the site covers. Empty if the body cannot ask that.
std::string noneOfCases(const Targets& freed, const Freeing& freeing, TestBody& body,
                        bool isTheirDef);

} // namespace crosshatch
