#include "importers/skips/tensor_groups.h"

#include <algorithm>
#include <set>

namespace crosshatch {

TensorGroups::Id TensorGroups::add(Placement placement)
{
    m_values.push_back({m_values.size(), placement});
    return m_values.size() - 1;
}

TensorGroups::Id TensorGroups::add(PlacelessTensor creation)
{
    const Id value = add(Placement::Unsaid);
    m_values.back().creation = std::move(creation);
    return value;
}

TensorGroups::Id TensorGroups::join(Id left, Id right)
{
    if (!left || !right)
        return left ? left : right;
    const Id result = add(Placement::Unsaid);
    const auto root = rootOf(*left);
    m_values[rootOf(*right)].parent = root;
    m_values.back().parent = root;
    return result;
}

void TensorGroups::pin(Id value)
{
    if (value && m_values[*value].placement == Placement::Unsaid)
        m_values[*value].placement = Placement::Cpu;
}

void TensorGroups::markMoved(Id value)
{
    if (value)
        m_values[*value].isMoved = true;
}

PlacelessTensor* TensorGroups::creationOf(Id value)
{
    return value && m_values[*value].creation ? &*m_values[*value].creation : nullptr;
}

std::size_t TensorGroups::rootOf(std::size_t value) const
{
    while (m_values[value].parent != value)
        value = m_values[value].parent;
    return value;
}

std::vector<PlacelessTensor> TensorGroups::misplaced() const
{
    std::set<std::size_t> onDevice;
    std::set<std::size_t> staying;
    for (std::size_t at = 0; at < m_values.size(); ++at) {
        if (m_values[at].placement == Placement::Device)
            onDevice.insert(rootOf(at));
        else if (m_values[at].placement == Placement::Cpu || m_values[at].isMoved)
            staying.insert(rootOf(at));
    }
    std::vector<PlacelessTensor> found;
    for (const bool needsEvidence : {true, false}) {
        for (std::size_t at = 0; at < m_values.size(); ++at) {
            const Value& value = m_values[at];
            if (!value.creation || value.placement != Placement::Unsaid
                || std::ranges::count(found, value.creation->call, &PlacelessTensor::call) > 0)
                continue;
            const bool isOwn = value.creation->home == PlacelessTensor::Home::Test
                               || !value.creation->uses.empty();
            if (needsEvidence ? onDevice.contains(rootOf(at))
                              : isOwn && !staying.contains(rootOf(at)))
                found.emplace_back(*value.creation).meetsDevice = needsEvidence;
        }
        if (!found.empty())
            break;
    }
    return found;
}

} // namespace crosshatch
