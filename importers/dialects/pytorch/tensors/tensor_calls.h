#pragma once

#include "importers/python/calls.h"
#include "models/domain/placeless_tensor.h"

#include <optional>

namespace crosshatch {

/// Nothing if the call makes no tensor from scratch, and no module that may hold tensors.
std::optional<PlacelessTensor::Kind> creationKindOf(const python::Call& call);

enum class Placement : std::uint8_t { Unsaid, Cpu, Device };

/// Where `.to(…)`, `.cuda()` or `.cpu()` moves its object.
Placement placementByMethod(std::string_view method, const python::Arguments& arguments);
/// What the `device=` of any call says.
Placement placementByKeyword(const python::Arguments& arguments);

/// A method or attribute whose value is no tensor, such as `item` or `shape`.
bool yieldsNoTensor(std::string_view member);
/// One that works on the CPU alone, or asks whether its object is there.
bool needsCpu(std::string_view member);
/// A function whose arguments may be on different devices, such as `assertEqual`.
bool acceptsMixedDevices(std::string_view function);
/// Whether that argument must be on the CPU, as the lengths of packed sequences must.
bool isCpuArgument(std::string_view function, std::size_t position, std::string_view keyword);
/// Whether a variable's name says that it is on the CPU.
bool namesCpu(std::string_view variable);

} // namespace crosshatch
