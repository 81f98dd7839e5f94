#pragma once

#include "importers/dialects/pytorch/tensors/tensor_calls.h"

#include <set>

namespace crosshatch {

/// Which of a test's values meet in an operation, and so must share a device.
class TensorGroups {
public:
    /// A value that may hold tensors; nothing for any other.
    using Id = std::optional<std::size_t>;

    Id add(Placement placement);
    Id add(PlacelessTensor creation);
    /// The result of an operation on both.
    Id join(Id left, Id right);

    /// One mention of a variable. It meets others apart from the rest, since a tensor may be
    /// wanted on the CPU in one place and on the device in another.
    Id mention(Id value, const Location& place);

    /// The value is on the CPU on purpose.
    void pin(Id value);
    /// A copy of the value goes to the device.
    void markMoved(Id value);
    /// Null unless the value is what a creation returned.
    PlacelessTensor* creationOf(Id value);

    /// The creations that meet a value on the device. If there are none, the mismatch is in code
    /// that was not read, and all that need not stay are given.
    std::vector<PlacelessTensor> misplaced() const;

private:
    struct Value {
        std::size_t parent = 0;
        Placement placement = Placement::Unsaid;
        bool isMoved = false;
        bool isPinned = false;
        std::optional<PlacelessTensor> creation;
        /// For a mention: the creation, and where it is named.
        Id origin;
        Location place;
    };

    std::size_t rootOf(std::size_t value) const;
    Value& originOf(std::size_t value) { return m_values[m_values[value].origin.value_or(value)]; }
    /// The roots of the groups that hold such a value.
    std::set<std::size_t> groupsWith(Placement placement) const;
    /// Joins each creation with its mentions, but for those that some mention keeps on the CPU.
    std::set<std::size_t> joinMentions();
    std::vector<PlacelessTensor> movable(const std::set<std::size_t>& divided) const;

    std::vector<Value> m_values;
};

} // namespace crosshatch
