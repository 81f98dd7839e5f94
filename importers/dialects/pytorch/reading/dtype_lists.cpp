#include "importers/dialects/pytorch/reading/dtype_lists.h"

#include "importers/dialects/pytorch/reading/device_lists.h"
#include "importers/python/values/conditions.h"
#include "models/domain/text.h"

namespace crosshatch {

using python::Expr;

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

SkipSites omissionsOfInfo(const python::Call& info)
{
    std::vector<DtypeList> lists;
    for (const auto& [name, value] : info.arguments.keywords) {
        if (!value || !name.starts_with("dtypes"))
            continue;
        // It only gives a tuple the type that `OpInfo` asks for.
        const bool isWrapped =
            value.is("call") && python::lastName(value.node) == "_dispatch_dtypes";
        lists.push_back(
            {name, value.location(),
             factAmong(fact::dtype, isWrapped ? readCall(value).arguments.get(0, "") : value)});
    }
    // An OpInfo with no dtypes of its own for XPU takes those of CUDA.
    if (const Expr cuda = info.arguments.get("dtypesIfCUDA");
        cuda && !info.arguments.get("dtypesIfXPU"))
        lists.push_back({"dtypesIfXPU", cuda.location(), factAmong(fact::dtype, cuda)});
    return omissionsOf(lists);
}

} // namespace crosshatch
