#include "importers/dialects/pytest/reading/mechanism.h"

namespace crosshatch {

// clang-format off
CROSSHATCH_REGISTER(Mechanism, mechanismsOfPytorch,
    // The meanings of names.
    torchDecoratorMechanism,
    decorateIfMechanism,
    // On a test.
    opSetMechanism,
    subtestMechanism,
    decorateInfoMechanism,
    dtypeMechanism,
    sampleRuleMechanism,
    // After a class was defined.
    deviceLimitMechanism,
    copyTestsMechanism,
    opcheckMechanism,
    borrowedGateMechanism,
    // Lists.
    markerMechanism,
    disabledJsonMechanism,
    slowJsonMechanism,
    ascendJsonMechanism,
    xpuSkipDictMechanism,
    xlaMechanism,
    inductorMechanism,
    mpsMechanism,
    deviceSettingMechanism);
// clang-format on

extern const PythonMechanisms pytorchMechanisms{
    .all = mechanismsOfPytorch,
    .assumedImports = "import torch\nfrom torch.testing._internal.common_device_type import *\n",
    .importOfSkipEntry = "from torch.testing._internal.common_device_type import skip",
};

} // namespace crosshatch
