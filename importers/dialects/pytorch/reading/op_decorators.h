#pragma once

#include "importers/python/values/flow.h"
#include "models/domain/skip_site.h"

namespace crosshatch {

/// Where an item of a list was written: a name stands for the call that it was given.
Location placeOfItem(const python::Expr& item);

/// The sites of one item of `skips=` or `decorators=`: a `DecorateInfo`, a helper that makes one,
/// or a bare decorator. `op_overrides` give theirs a device, so there `device_type` is not read.
SkipSites sitesOfOpDecorator(const Element& item, bool readsDevice = true);

/// The narrowing that entries and DecorateInfos share. Either argument may be omitted.
Condition onDeviceAndDtypes(const python::Expr& deviceType, const python::Expr& dtypes);

/// What is wrong with the arguments of a `DecorateInfo` or an `xfail()`; empty if nothing is.
std::string faultOfNarrowing(const python::Call& call);

} // namespace crosshatch
