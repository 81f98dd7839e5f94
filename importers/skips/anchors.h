#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace crosshatch {

/// Something that may be a skip site, described by its own file alone and without its layout, so
/// that it can be recognised in another revision.
struct Anchor {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    /// An item of a collection, which can move without its test.
    bool isEntry = false;
    /// The enclosing class.
    std::string container;
    /// The test, class or variable that it belongs to, with the operator if it is in an OpInfo.
    std::string owner;
    /// The bytes of that definition.
    std::uint32_t ownerBegin = 0;
    std::uint32_t ownerEnd = 0;
    /// The decorator or function that it names.
    std::string head;
    /// The operators, tests and devices that it names.
    std::string subject;
    /// All its words but its reason, with the conditions that it stands under.
    std::string meaning;
    std::string reason;
};

struct AnchorFile {
    /// In the order of the source.
    std::vector<Anchor> anchors;
    /// Every class, function and top-level variable, as `container` and `owner`.
    std::set<std::pair<std::string, std::string>> owners;
    bool partial = false;
};

AnchorFile anchorsOf(std::string_view source);

} // namespace crosshatch
