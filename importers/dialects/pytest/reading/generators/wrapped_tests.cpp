#include "importers/dialects/pytest/reading/generators/wrapped_tests.h"

#include "importers/python/calls.h"

namespace crosshatch {

WrappedTest unwrapTest(python::Value value)
{
    constexpr std::size_t mostWrappers = 8;
    WrappedTest test;
    while (test.wrappers.size() < mostWrappers && value.expr.is("call")) {
        test.wrappers.push_back(value.expr);
        value = resolve(readCall(value.expr).arguments.get(0, ""));
    }
    if (value.definition().is("function_definition"))
        test.definition = value.expr;
    return test;
}

} // namespace crosshatch
