#pragma once

#include "importers/skips/tensor_calls.h"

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
        std::optional<PlacelessTensor> creation;
    };

    std::size_t rootOf(std::size_t value) const;

    std::vector<Value> m_values;
};

} // namespace crosshatch
