#pragma once

#include "models/patch/style.h"

// One function for each way of writing a skip, in a file of its own. docs/patches.md shows them.
namespace crosshatch {

using StyleWriter = std::vector<Silencing>(const Targets& targets, const StyleContext& context);

/// Decorators directly above the test's `def`, or above its class.
StyleWriter writeDecorators;
/// A mark on one case of `pytest.mark.parametrize`.
StyleWriter writeParameterMarks;
/// The same where the mark takes several lines in the midst of other cases.
StyleWriter writeCrowdedParameterMarks;
/// A decorated method that calls the inherited test, in the one class where that fails.
StyleWriter writeOverrides;
/// A decorator that is called on one generated test, at the end of the module.
StyleWriter writeAppliedDecorators;
/// A guarded `skipTest` or `applymarker` at the top of the test, or `SkipTest` in `setUpClass`.
StyleWriter writeSkipCalls;
/// `xfail()` or `skip()` in a collection that the test gives to `skipOps`.
StyleWriter writeOpEntries;
/// A `DecorateInfo` in the `skips=` of the operator.
StyleWriter writeDecorateInfos;
StyleWriter writeInductorEntries;
StyleWriter writeMpsEntries;
/// A `TestFailure` in the table that `copy_tests` is given.
StyleWriter writeTestFailures;
StyleWriter writeMarkers;
StyleWriter writeDisabledEntries;
StyleWriter writeAscendEntries;
StyleWriter writeXpuEntries;
StyleWriter writeXlaEntries;
/// Node ids, one a line, for `pytest --deselect`.
StyleWriter writeDeselections;

/// The `Cases:` block of an issue of torch-xpu-ops.
std::string xpuIssueText(const Targets& targets);

} // namespace crosshatch
