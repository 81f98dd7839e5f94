// PyTorch, its vendors and its CI. It extends pytest.

#include "models/suite/dialect.h"

namespace crosshatch {

extern const PythonVocabulary pytorchVocabulary;
extern const PythonMechanisms pytorchMechanisms;
extern const SiteNames pytorchSiteNames;
extern const SkipConventions pytorchSkips;
extern const FailureWording pytorchFailures;
extern const DeviceNaming pytorchDevices;
extern const FileNaming pytorchFiles;
extern const ResultFormats pytorchFormats;
extern const ReportQuirks pytorchQuirks;
extern const CiJobs pytorchJobs;
extern const ColumnVariants pytorchVariants;
extern const Pulling pytorchPulling;
extern const OperatorNames pytorchOperators;
extern const Rerunning pytorchRerunning;
extern const Editing pytorchEditing;
extern const TermWording pytorchTerms;
extern const DecoratorWriting pytorchDecoratorWriting;

extern const Dialect pytorchDialect{
    .name = "pytorch",
    .vocabulary = &pytorchVocabulary,
    .mechanisms = &pytorchMechanisms,
    .siteNames = &pytorchSiteNames,
    .skips = &pytorchSkips,
    .failures = &pytorchFailures,
    .devices = &pytorchDevices,
    .files = &pytorchFiles,
    .formats = &pytorchFormats,
    .quirks = &pytorchQuirks,
    .jobs = &pytorchJobs,
    .variants = &pytorchVariants,
    .pulling = &pytorchPulling,
    .operators = &pytorchOperators,
    .rerunning = &pytorchRerunning,
    .editing = &pytorchEditing,
    .termWording = &pytorchTerms,
    .decoratorWriting = &pytorchDecoratorWriting,
};

} // namespace crosshatch
