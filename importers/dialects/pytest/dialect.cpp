// Plain pytest, unittest and absl.

#include "models/suite/dialect.h"
#include "models/suite/failure_wording.h"

namespace crosshatch {

extern const SourceReader pythonReader;
extern const PythonVocabulary pytestVocabulary;
extern const PythonMechanisms pytestMechanisms;
extern const SiteNames pytestSiteNames;
extern const DeviceNaming pytestDevices;
extern const Rerunning pytestRerunning;
extern const Editing pytestEditing;

const FailureWording pytestFailures{
    .plumbing = {"/unittest/", "/_pytest/", "/pluggy/", "/contextlib.py"},
    .operatorErrors = {"RuntimeError", "NotImplementedError"},
};

extern const Dialect pytestDialect{
    .name = "pytest",
    .reader = &pythonReader,
    .vocabulary = &pytestVocabulary,
    .mechanisms = &pytestMechanisms,
    .siteNames = &pytestSiteNames,
    .failures = &pytestFailures,
    .devices = &pytestDevices,
    .rerunning = &pytestRerunning,
    .editing = &pytestEditing,
};

} // namespace crosshatch
