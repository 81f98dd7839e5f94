#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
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
    /// The test, class or variable that it belongs to, then any operator or keys, after slashes.
    std::string owner;
    /// The bytes of that definition.
    std::uint32_t ownerBegin = 0;
    std::uint32_t ownerEnd = 0;
    /// The decorator or function that it names, or the key or string that it is.
    std::string head;
    /// The operators and tests that an entry names.
    std::string subject;
    std::string devices;
    /// All its words but its reason.
    std::string meaning;
    /// The words of the `if`s that it stands under, and the innermost one as it is written.
    std::string guard;
    std::string_view guardText;
    std::string reason;
};

struct AnchorFile {
    /// In the order of the source.
    std::vector<Anchor> anchors;
    /// Every class, function, variable and key, as `container` and `owner`.
    std::set<std::pair<std::string, std::string>> owners;
    bool partial = false;
};

} // namespace crosshatch
