#include "models/suite/failure_wording.h"

namespace crosshatch {

extern const FailureWording pytestFailures{
    .plumbing = {"/unittest/", "/_pytest/", "/pluggy/", "/contextlib.py"},
    .operatorErrors = {"RuntimeError", "NotImplementedError"},
};

} // namespace crosshatch
