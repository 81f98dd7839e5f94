#pragma once

#include "importers/python/project.h"
#include "models/suite/declared_site.h"

namespace crosshatch {

/// Adds the gates that a patch in the repository adds to Python files, or removes from them.
void addPatchSites(python::Project& project, const std::shared_ptr<const SourceFile>& patch,
                   Ledger& ledger);

} // namespace crosshatch
