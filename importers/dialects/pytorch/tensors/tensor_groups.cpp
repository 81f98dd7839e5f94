#include "importers/dialects/pytorch/tensors/tensor_groups.h"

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
    const Id value = add(creation.saysCpu ? Placement::Cpu : Placement::Unsaid);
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

TensorGroups::Id TensorGroups::mention(Id value, const Location& place)
{
    const PlacelessTensor* creation = creationOf(value);
    if (!value || !creation || creation->kind == PlacelessTensor::Kind::Module
        || creation->home != PlacelessTensor::Home::Test)
        return value;
    const Id origin = m_values[*value].origin.value_or(*value);
    const Id mentioned = add(creation->saysCpu ? Placement::Cpu : Placement::Unsaid);
    m_values.back().origin = origin;
    m_values.back().place = place;
    return mentioned;
}

void TensorGroups::pin(Id value)
{
    if (!value || originOf(*value).placement == Placement::Device)
        return;
    originOf(*value).placement = Placement::Cpu;
    originOf(*value).isPinned = true;
}

void TensorGroups::markMoved(Id value)
{
    if (value)
        originOf(*value).isMoved = true;
}

PlacelessTensor* TensorGroups::creationOf(Id value)
{
    if (!value)
        return nullptr;
    auto& creation = originOf(*value).creation;
    return creation ? &*creation : nullptr;
}

std::size_t TensorGroups::rootOf(std::size_t value) const
{
    while (m_values[value].parent != value)
        value = m_values[value].parent;
    return value;
}

std::set<std::size_t> TensorGroups::groupsWith(Placement placement) const
{
    std::set<std::size_t> roots;
    for (std::size_t at = 0; at < m_values.size(); ++at) {
        if ((m_values[at].isMoved && m_values[at].placement == Placement::Unsaid
                 ? Placement::Cpu
                 : m_values[at].placement)
            == placement)
            roots.insert(rootOf(at));
    }
    return roots;
}

std::set<std::size_t> TensorGroups::joinMentions()
{
    const auto onDevice = groupsWith(Placement::Device);
    const auto staying = groupsWith(Placement::Cpu);
    std::set<std::size_t> divided;
    for (std::size_t at = 0; at < m_values.size(); ++at) {
        const Id origin = m_values[at].origin;
        if (origin && staying.contains(rootOf(at)) && !onDevice.contains(rootOf(at)))
            divided.insert(*origin);
    }
    for (std::size_t at = 0; at < m_values.size(); ++at) {
        if (const Id origin = m_values[at].origin; origin && !divided.contains(*origin))
            m_values[rootOf(at)].parent = rootOf(*origin);
    }
    return divided;
}

std::vector<PlacelessTensor> TensorGroups::movable(const std::set<std::size_t>& divided) const
{
    const auto onDevice = groupsWith(Placement::Device);
    const auto staying = groupsWith(Placement::Cpu);
    std::vector<PlacelessTensor> certain;
    std::vector<PlacelessTensor> hardCoded;
    std::vector<PlacelessTensor> possible;
    for (std::size_t at = 0; at < m_values.size(); ++at) {
        const Value& value = m_values[at];
        if (!value.creation || value.isPinned)
            continue;
        PlacelessTensor tensor = *value.creation;
        tensor.isNeededOnCpu = divided.contains(at);
        for (std::size_t other = at; tensor.isNeededOnCpu && other < m_values.size(); ++other) {
            if (m_values[other].origin == at && onDevice.contains(rootOf(other)))
                tensor.uses.push_back(m_values[other].place);
        }
        const bool meets =
            tensor.isNeededOnCpu ? !tensor.uses.empty() : onDevice.contains(rootOf(at));
        const bool isOwn = tensor.home == PlacelessTensor::Home::Test || !tensor.uses.empty();
        const bool isFree = isOwn && !tensor.isNeededOnCpu && !staying.contains(rootOf(at));
        tensor.meetsDevice = meets && !tensor.saysCpu;
        auto& found = tensor.meetsDevice ? certain : meets ? hardCoded : possible;
        if ((meets || isFree)
            && std::ranges::count(found, tensor.call, &PlacelessTensor::call) == 0)
            found.push_back(std::move(tensor));
    }
    return !certain.empty() ? certain : !hardCoded.empty() ? hardCoded : possible;
}

std::vector<PlacelessTensor> TensorGroups::misplaced() const
{
    TensorGroups whole = *this;
    const auto divided = whole.joinMentions();
    return whole.movable(divided);
}

} // namespace crosshatch
