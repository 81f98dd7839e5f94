#include "importers/dialects/pytest/reading/mechanism.h"
#include "models/domain/text.h"

// The decorators of absl and of `parameterized`, which make a method for each case.
namespace crosshatch {
namespace {

using Suffix = TestFunction::Suffix;

Suffix suffixMadeBy(std::string_view dottedName)
{
    if (!contains(dottedName, "parameterized."))
        return Suffix::None;
    const auto name = afterLast(dottedName, '.');
    if (name == "parameters" || name == "product")
        return Suffix::Number;
    return name == "named_parameters" || name == "expand" ? Suffix::Any : Suffix::None;
}

bool readCaseMaker(const DecoratorUse& decorator, TestReading& test)
{
    const Suffix suffix = suffixMadeBy(decorator.call.callee.name);
    test.function.suffix = std::max(test.function.suffix, suffix);
    return suffix != Suffix::None;
}

/// On a class, it is applied to each test.
void readCaseMakerOfClass(ClassReading& reading)
{
    if (reading.lineage.empty())
        return;
    const python::Expr& definition = reading.lineage.front();
    for (const python::Node* decorator : decoratorsOf(*definition.node)) {
        const python::Expr made = definition.at(decorator->children[0]);
        const Suffix suffix =
            made.is("call") ? suffixMadeBy(readCall(made).callee.name) : Suffix::None;
        for (TestFunction& function : reading.testClass.functions)
            function.suffix = std::max(function.suffix, suffix);
    }
}

} // namespace

extern const Mechanism namedCasesMechanism{.readDecorator = readCaseMaker,
                                           .readClass = readCaseMakerOfClass};

} // namespace crosshatch
