#include "importers/dialects/pytorch/tensors/tensor_trail.h"
#include "importers/python/lineage.h"
#include "importers/python/walk.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Expr;

bool isTorchsOwn(std::string_view dottedName)
{
    return dottedName == "torch" || dottedName.starts_with("torch.");
}

/// The `def` or `class` that starts there, in its scope.
Expr definitionAt(python::Project& project, const Location& place)
{
    const python::Module* module = nullptr;
    for (std::size_t tree = place.file->inRepository ? 0 : 1;
         !module && tree < project.trees().size(); ++tree)
        module = project.load(tree, place.file->path);
    Expr here = module ? rootOf(*module) : Expr{};
    while (here
           && !(here.node->begin == place.begin
                && (here.is("function_definition") || here.is("class_definition")))) {
        const auto& children = python::expanded(*here.node).children;
        const auto next = std::ranges::find_if(children, [&](const python::Node& child) {
            return child.begin <= place.begin && place.begin < child.end();
        });
        here = next == children.end() ? Expr{} : childIn(here, *next);
    }
    return here;
}

std::vector<PlacelessTensor> placelessTensorsOf(python::Project& project, const GeneratedTest& test,
                                                const std::stop_token& stop)
{
    project.renewBudget(stop);
    const Expr function = definitionAt(project, test.function->location);
    if (!function)
        return {};
    std::vector<Expr> classes;
    const auto& place = test.testClass->location;
    if (const Expr owner = place ? definitionAt(project, *place) : Expr{})
        classes = lineageOf(owner);
    TensorTrail trail(std::move(classes));
    for (const char* name : {"setUpClass", "setup_class", "setUp", "setup_method"}) {
        if (const Expr setUp = trail.method(name))
            trail.run(setUp, PlacelessTensor::Home::SetUp);
    }
    for (const auto name : python::parameterNames(*function.node)) {
        if (const Expr fixture = finalValue(name, scopeOf(function.module())).definition();
            fixture.is("function_definition"))
            trail.runFixture(fixture);
    }
    trail.run(function, PlacelessTensor::Home::Test);
    return trail.misplaced();
}

} // namespace

PlacelessTensorFinder placelessTorchTensors(SourceTrees trees)
{
    return [project = std::make_shared<python::Project>(std::move(trees), isTorchsOwn)](
               const GeneratedTest& test, const std::stop_token& stop) {
        return placelessTensorsOf(*project, test, stop);
    };
}

} // namespace crosshatch
