// Plain pytest, unittest and absl.

#include "models/suite/dialect.h"

namespace crosshatch {

extern const SourceReader pythonReader;
extern const FailureWording pytestFailures;
extern const Rerunning pytestRerunning;
extern const Editing pytestEditing;

extern const Dialect pytestDialect{
    .name = "pytest",
    .reader = &pythonReader,
    .failures = &pytestFailures,
    .rerunning = &pytestRerunning,
    .editing = &pytestEditing,
};

} // namespace crosshatch
