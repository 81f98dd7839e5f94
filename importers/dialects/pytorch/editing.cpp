#include "models/patch/editing.h"
#include "importers/dialects/pytorch/writing/device_placement.h"
#include "importers/dialects/pytorch/writing/torch_flags.h"
#include "importers/dialects/pytorch/writing/torch_names.h"

namespace crosshatch {

// clang-format off
CROSSHATCH_REGISTER(Style, pytorchStyles,
    markerStyle,
    opSetStyle,
    inductorStyle,
    mpsStyle,
    copyTestsStyle,
    xpuListStyle,
    xpuIssueStyle,
    xlaStyle,
    ascendJsonStyle,
    decorateInfoStyle,
    disabledJsonStyle);
CROSSHATCH_REGISTER(Narrowing, pytorchNarrowings,
    entryNarrowing,
    mpsNarrowing,
    decorateIfNarrowing,
    activeIfNarrowing,
    opEntryNarrowing);
CROSSHATCH_REGISTER(SiteRemover, pytorchRemovers,
    subtestRemover,
    opEntryRemover);
// clang-format on

extern const Editing pytorchEditing{
    .styles = pytorchStyles,
    .narrowings = pytorchNarrowings,
    .removers = pytorchRemovers,
    .flagsOf = torchFlagsOf,
    .dtypeLimit = dtypesAllowedFor,
    .placeOnDevice = placeOnDevice,
};

} // namespace crosshatch
