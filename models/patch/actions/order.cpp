#include "models/patch/actions/order.h"

#include "models/domain/text.h"

namespace crosshatch {

std::string labelOf(const HiddenResult& other)
{
    return other.nodeId + (other.column.empty() ? "" : " on " + other.column);
}

std::string shortfallOf(const PatchPreview& patch, const PatchOrder& order)
{
    constexpr std::array<std::string_view, patchActionNames.size()> subjects{
        "is red",
        "is red",
        "has an entry to remove",
        "disagrees with an op set",
        "has lost a guard",
        "is a device mismatch"};
    const auto wanted = patch.changing.size() + patch.leftOut.size();
    if (wanted == 0 && order.sites.empty() && order.otherParts.empty())
        return "none of the selected cells " + std::string(subjects[raw(order.action)])
               + ", so the patch is empty";
    if (patch.leftOut.empty())
        return patch.sitesLeftOut == 0
                   ? ""
                   : "the patch leaves out " + counted(patch.sitesLeftOut, "site");
    return "the patch covers " + std::to_string(patch.changing.size()) + " of "
           + counted(wanted,
                     silences(order.action) && order.otherParts.empty() ? "red cell" : "cell");
}

} // namespace crosshatch
