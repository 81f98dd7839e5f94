#pragma once

#include "importers/python/calls.h"
#include "models/domain/skip_site.h"

namespace crosshatch {

struct DtypeList {
    /// "dtypes" or "dtypesIfCUDA".
    std::string_view name;
    Location location;
    Condition listed;
};

/// The lists of one test or operator, as sites that omit the dtypes they do not list.
SkipSites omissionsOf(const std::vector<DtypeList>& lists);

/// The same for the `dtypes=` and `dtypesIf…=` of an OpInfo.
SkipSites omissionsOfInfo(const python::Call& info);

} // namespace crosshatch
