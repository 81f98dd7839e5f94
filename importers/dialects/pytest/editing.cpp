#include "models/patch/editing.h"

namespace crosshatch {

// clang-format off
CROSSHATCH_REGISTER(Style, pytestStyles,
    deselectStyle,
    nodeIdListStyle,
    decoratorStyle,
    parameterMarkStyle,
    overrideStyle,
    callStyle,
    appliedStyle,
    crowdedParameterMarkStyle);
CROSSHATCH_REGISTER(Narrowing, pytestNarrowings,
    conditionNarrowing,
    guardNarrowing,
    decoratorRestating,
    markLifting);
CROSSHATCH_REGISTER(SiteRemover, pytestRemovers,
    codeRemover);
// clang-format on

extern const Editing pytestEditing{pytestStyles, pytestNarrowings, pytestRemovers};

} // namespace crosshatch
