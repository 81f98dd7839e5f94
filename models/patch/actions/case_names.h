#pragma once

#include "models/patch/actions/stored_cells.h"
#include "models/patch/style.h"

// The names that a runner would give to a test if one thing about it were different.

namespace crosshatch {

/// The part of a name that one parametrizer gave it.
struct NamePart {
    const Parametrizer* parametrizer = nullptr;
    const Choice* choice = nullptr;
    std::size_t begin = 0;
    std::size_t size = 0;
};

/// Those of the parametrizers whose cases the sources list.
std::vector<NamePart> listedPartsOf(const Target& target);
/// Whether the name holds more than its device, dtype, operator and listed parts.
bool hasUnreadValues(const Target& target);
/// Whether a listed part names its device, so that the sources tell all its devices.
bool listsItsDevices(const Target& target);

UnseenCase renamed(const Target& target, std::string name);
UnseenCase withChoice(const Target& target, const NamePart& part, const Choice& choice);
/// For a device that stands in no name, only the column changes.
UnseenCase onColumn(const Target& target, const std::string& column);
UnseenCase inClass(const Target& target, const std::string& name);
/// With the rest of the name as it is.
UnseenCase ofFunction(const Target& target, const TestFunction& function);

} // namespace crosshatch
