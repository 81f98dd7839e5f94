#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/dialects/pytorch/reading/dtype_lists.h"
#include "importers/dialects/pytorch/reading/torch_name.h"
#include "importers/python/values/conditions.h"

// `@dtypes` and `@dtypesIf…`, which generate no test for the dtypes that they do not list.
namespace crosshatch {
namespace {

using python::Expr;

bool isDtypeDecorator(std::string_view dottedName)
{
    const auto name = torchName(dottedName);
    return name == "dtypes" || name.starts_with("dtypesIf");
}

void readDtypes(TestReading& test)
{
    const Expr& definition = test.definition;
    std::vector<DtypeList> lists;
    for (const python::Node* decorator : decoratorsOf(*definition.node)) {
        const Expr applied = definition.at(decorator->children[0]);
        const auto name = python::lastName(applied.node);
        const Expr arguments = applied.child("arguments");
        if (!name.starts_with("dtypes") || !arguments)
            continue;
        Condition listed = Condition::constant(Truth::No);
        for (const python::Node& argument : arguments.node->children) {
            const bool isSplat = argument.type == "list_splat" && !argument.children.empty();
            listed =
                std::move(listed)
                || factAmong(fact::dtype, applied.at(isSplat ? argument.children[0] : argument));
        }
        lists.push_back({name, definition.at(*decorator).location(), std::move(listed)});
    }
    append(test.function.sites, omissionsOf(lists));
}

} // namespace

extern const Mechanism dtypeMechanism{.knows = isDtypeDecorator, .readTest = readDtypes};

} // namespace crosshatch
