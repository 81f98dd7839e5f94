#pragma once

#include "importers/skips/python/project.h"
#include "models/domain/module_outline.h"

namespace crosshatch {

ModuleOutline outlineOf(const python::Module& module);

} // namespace crosshatch
