// PyTorch, its vendors and its CI. It extends pytest.

#include "models/suite/dialect.h"

namespace crosshatch {

extern const PythonVocabulary pytorchVocabulary;
extern const PythonMechanisms pytorchMechanisms;
extern const SiteNames pytorchSiteNames;
extern const SkipConventions pytorchSkips;
extern const FailureWording pytorchFailures;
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
    .operators = &pytorchOperators,
    .rerunning = &pytorchRerunning,
    .editing = &pytorchEditing,
    .termWording = &pytorchTerms,
    .decoratorWriting = &pytorchDecoratorWriting,
};

} // namespace crosshatch
