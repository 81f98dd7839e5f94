#pragma once

#include "models/patch/actions/patch_context.h"

// Which classes and files have a test, or its skips, beside the one that reported it.

namespace crosshatch {

/// The classes of one module, as their headers and the uses of their names show them.
class ModuleClasses {
public:
    static const ModuleClasses& of(const SourceFilePtr& file, SyntaxTrees& syntax);

    /// Those that a runner collects, in the order of their names.
    std::vector<std::string> collected() const;
    /// The collected ones that derive from it, however indirectly.
    std::vector<std::string> heirsOf(const std::string& name) const;
    /// The collected ones that define or inherit a test of that name.
    std::vector<std::string> having(const std::string& test) const;
    /// The bases of it and of its ancestors that the module does not define.
    std::set<std::string> outerBasesOf(const std::string& name) const;
    /// Whether code is given it or an heir of it, and so may copy its tests.
    bool isHandedOn(const std::string& name) const;

private:
    /// `Base` for `Outer.Base` and for `Base[int]`.
    std::string_view classNamedBy(const python::Node& code) const;
    void read(const python::Node& node, const python::Node* holder, bool isInFunction);
    std::set<std::string> withHeirs(const std::string& name) const;
    bool isCollected(const std::string& name) const;

    std::map<std::string, std::vector<std::string>> m_bases;
    std::multimap<std::string, std::string> m_heirs;
    std::multimap<std::string, std::string> m_definers;
    std::set<std::string_view> m_handedOn;
};

/// The classes that may have a test, and whose names the sources do not tell. Each is a phrase for
/// the user, or empty.
struct UnnamedKin {
    /// They get all that is on its class.
    std::string ofClass;
    /// They get what is on its `def`.
    std::string ofDef;
};

UnnamedKin unnamedKinOf(PatchContext& context, const Target& target);

/// The files that may use a collection: its own, and those that import its name or that of a value
/// made from it. None if it has no name at the top level.
const std::set<std::string>& filesSharing(PatchContext& context, const Location& collection);

/// Whether a place is in the target's `def`, or among its decorators.
bool isOnDef(const Target& target, const SourceFile& file, std::uint32_t at, SyntaxTrees& syntax);

/// Sets `isTestCase`, `sharesDef` and `classHasHeirs`.
void markKinship(PatchContext& context, Target& target);

} // namespace crosshatch
