#pragma once

#include "importers/dialects/pytest/writing/term_writer.h"

namespace crosshatch {

/// Writes statements into a test or a method of its class, where they can ask which case is
/// running.
class TestBody {
public:
    TestBody(const std::shared_ptr<const ModuleOutline>& module, const python::Node& function,
             Draft& draft, SyntaxTrees& syntax);

    /// False for a function with no statement on a line of its own.
    static bool hasRoom(const python::Node& function, const SourceFile& file);

    TermWriter& terms() { return m_terms; }
    /// "self" or "cls"; empty in a plain function.
    const std::string& self() const { return m_self; }
    /// pytest's fixture, which the test is given if it lacks it.
    std::string request();
    /// By its reported name. Nothing if this function cannot ask for that.
    std::optional<Term> nameOf(const Target& target);
    std::optional<Term> classOf(const Target& target);
    /// The statement that skips, for a reason that is given as code.
    std::string skip(const Target& target, const std::string& reason);
    /// The statement that gives the running case a mark.
    std::string applying(const std::string& mark);

    /// The statement under an `if`, unindented and with its line break.
    std::string guarded(const Terms& condition, const std::string& statement) const;
    /// Puts such lines first in the body.
    void begin(const std::string& lines);

private:
    SourceFilePtr m_file;
    const python::Node& m_function;
    TermWriter m_terms;
    std::string m_step;
    std::string m_self;
    bool m_hasRequest;
};

/// Whether the cases at the end of the path are bare values, and not tuples of one value.
bool takesBareValues(const NodePath& path);

} // namespace crosshatch
