#include "importers/dialects/pytest/reading/mechanism.h"

namespace crosshatch {

// Of two sites that act at one stage, the one that was found first is named first.
// clang-format off
CROSSHATCH_REGISTER(Mechanism, registeredMechanisms,
    // The meanings of names.
    unittestMechanism,
    torchDecoratorMechanism,
    decorateIfMechanism,
    // On a class, in the order in which they act.
    classDecoratorMechanism,
    pytestMarkMechanism,
    skipFlagMechanism,
    setUpMechanism,
    // On a test. decoratorMechanism takes the decorators that those above it leave.
    pytestParamMechanism,
    opSetMechanism,
    subtestMechanism,
    decorateInfoMechanism,
    decoratorMechanism,
    dtypeMechanism,
    fixtureMechanism,
    skipCallMechanism,
    // After a class was defined.
    appliedDecoratorMechanism,
    deviceLimitMechanism,
    copyTestsMechanism,
    // Lists.
    markerMechanism,
    disabledJsonMechanism,
    slowJsonMechanism,
    ascendJsonMechanism,
    nodeIdJsonMechanism,
    deselectMechanism,
    xpuSkipDictMechanism,
    xlaMechanism,
    inductorMechanism,
    mpsMechanism,
    opOverrideMechanism,
    exclusionMechanism,
    allowlistMechanism,
    unsupportedDtypeMechanism);
// clang-format on

Registered<Mechanism> allMechanisms()
{
    return registeredMechanisms;
}

} // namespace crosshatch
