#include "importers/dialects/pytest/reading/mechanism.h"

namespace crosshatch {

// clang-format off
CROSSHATCH_REGISTER(Mechanism, mechanismsOfPytest,
    unittestMechanism,
    // On a class, in the order in which they act.
    classDecoratorMechanism,
    pytestMarkMechanism,
    skipFlagMechanism,
    setUpMechanism,
    // On a test. decoratorMechanism takes the decorators that those before it leave.
    pytestParamMechanism,
    namedCasesMechanism,
    decoratorMechanism,
    fixtureMechanism,
    skipCallMechanism,
    // After a class was defined.
    appliedDecoratorMechanism,
    // Faults alone.
    misappliedDecoratorMechanism,
    // Lists.
    nodeIdJsonMechanism,
    deselectMechanism);
// clang-format on

extern const PythonMechanisms pytestMechanisms{
    .all = mechanismsOfPytest,
    .assumedImports = "import unittest, pytest\nfrom unittest import *\n",
};

} // namespace crosshatch
