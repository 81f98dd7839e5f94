#pragma once

#include "importers/python/project.h"
#include "models/domain/module_outline.h"

namespace crosshatch {

ModuleOutline outlineOf(const python::Module& module);

/// Makes the outline of each module once.
class Outlines {
public:
    std::shared_ptr<const ModuleOutline> of(const python::Module& module)
    {
        auto& known = m_known[&module];
        if (!known)
            known = std::make_shared<ModuleOutline>(outlineOf(module));
        return known;
    }

private:
    std::map<const python::Module*, std::shared_ptr<const ModuleOutline>> m_known;
};

} // namespace crosshatch
