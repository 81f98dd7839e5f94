#pragma once

#include "importers/skips/python/calls.h"
#include "models/domain/skip_site.h"

#include <optional>

namespace crosshatch {

/// A call that copies the tests of a template into another class.
struct TestCopy {
    /// The template's `class` statement.
    python::Expr source;
    /// What is added to each name, with its underscore.
    std::string suffix;
    std::string xfailProperty;
    /// The dict of `TestFailure`s, if it was given one.
    python::Expr failures;
};

/// What the statements of a module do to one of its classes, after that was defined.
struct ClassTreatment {
    /// `only_for` and its like, and decorators that are applied by a call.
    SkipSites sites;
    std::vector<TestCopy> copies;
};

ClassTreatment treatmentOf(std::string_view className, const python::Module& module);

/// The copy that `make_test_cls_with_patches` makes under that class name, if it makes one.
std::optional<TestCopy> patchedCopyNamed(std::string_view className, const python::Module& module);

/// The `only_for` and `except_for` of a call of `instantiate_device_type_tests`.
SkipSites deviceLimitsOf(const python::Call& call);

/// The site of `__unittest_skip__ = True` in the scope of a class.
SkipSites sitesOfSkipFlag(const python::ScopePtr& scope);

/// The sites of a call such as `unittest.expectedFailure(TestFoo.test_bar)`; none for other calls.
SkipSites sitesOfAppliedDecorator(const python::Expr& call);

} // namespace crosshatch
