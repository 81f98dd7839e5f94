#pragma once

#include "importers/python/project.h"
#include "models/domain/module_outline.h"

namespace crosshatch {

std::shared_ptr<const ModuleOutline> outlineOf(const python::Module& module);

} // namespace crosshatch
