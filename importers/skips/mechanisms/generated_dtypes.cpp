#include "importers/skips/mechanisms/generated_dtypes.h"

#include "importers/skips/known_names.h"
#include "importers/skips/mechanisms/torch_decorators.h"
#include "importers/skips/values/conditions.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

using python::Expr;

struct DtypeList {
    /// "dtypes" or "dtypesIfCUDA".
    std::string_view name;
    Location location;
    Condition listed;
};

SkipSites omissionsOf(const std::vector<DtypeList>& lists)
{
    constexpr std::string_view prefix = "dtypesIf";
    SkipSites sites;
    Condition elsewhere;
    const auto add = [&](const DtypeList& list, const Condition& devices) {
        sites.push_back({"dtypes",
                         list.location,
                         {Effect::Omit, Stage::Collection,
                          devices && !Condition::is(fact::dtype, {""}) && !list.listed}});
    };
    for (const DtypeList& list : lists) {
        if (!list.name.starts_with(prefix))
            continue;
        const auto device = lowered(list.name.substr(prefix.size()));
        const Condition own = device == "rocm"
                                  ? onDevice("cuda") && Condition::is(fact::machine, {device})
                                  : onDevice(device);
        add(list, own);
        elsewhere = std::move(elsewhere) && !own;
    }
    for (const DtypeList& list : lists) {
        if (list.name == "dtypes")
            add(list, elsewhere);
    }
    return sites;
}

} // namespace

SkipSites omissionsOfInfo(const python::Call& info)
{
    std::vector<DtypeList> lists;
    for (const auto& [name, value] : info.arguments.keywords) {
        if (value && name.starts_with("dtypes"))
            lists.push_back({name, value.location(), factAmong(fact::dtype, value)});
    }
    // An OpInfo with no dtypes of its own for XPU takes those of CUDA.
    if (const Expr cuda = info.arguments.get("dtypesIfCUDA");
        cuda && !info.arguments.get("dtypesIfXPU"))
        lists.push_back({"dtypesIfXPU", cuda.location(), factAmong(fact::dtype, cuda)});
    return omissionsOf(lists);
}

SkipSites omissionsOfTest(const Expr& definition)
{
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
    return omissionsOf(lists);
}

} // namespace crosshatch
