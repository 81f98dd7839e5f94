#pragma once

#include "importers/dialects/pytest/writing/term_writer.h"

namespace crosshatch {

/// Writes the decorators of one `def` or `class`.
class DecoratorLines {
public:
    /// Gives a decorator that acts where all the terms hold.
    using Form = std::string (*)(DecoratorLines& lines, const Terms& terms, Effect effect,
                                 const std::string& reason);

    /// They will stand at `at`, with that indentation.
    DecoratorLines(const std::shared_ptr<const ModuleOutline>& module, std::uint32_t at,
                   std::string indent, Draft& draft, SyntaxTrees& syntax);

    /// Each is false if it cannot single the target out. The first takes the forms of any dialect.
    bool addBest(const Target& target);
    bool addMark(const Target& target);
    /// A pytest mark for one case, which needs no condition if the case is the device itself.
    void addCaseMark(const Target& target, bool namesDevice);
    /// Targets of one form, effect and reason share a decorator where their terms can be merged.
    void add(Form form, const Target& target, Terms terms);
    /// The project's own mark for the target's backend. False if it has none.
    bool addOwnMark(const Target& target);
    void addLine(std::string decorator) { m_lines.insert(std::move(decorator)); }

    /// Whether any target that was added may.
    bool mayPass() const { return m_mayPass; }
    TermWriter& terms() { return m_terms; }
    /// `@callee(arguments)`, wrapped if it is long.
    std::string call(const std::string& callee, const std::vector<CallArgument>& arguments) const;
    /// As an argument of such a call, after `before` columns of it.
    std::string conditionText(const Terms& terms, std::size_t before = 0) const;

    const std::set<std::string>& decorators();
    /// Each line is indented, and ends in a line break.
    std::string text();

private:
    /// The decorator with which the module's other tests are skipped on a backend.
    bool addOwnDecorator(const Target& target);

    struct Group {
        std::tuple<Form, Effect, std::string> key;
        std::vector<Terms> alternatives;
    };

    TermWriter m_terms;
    bool m_mayPass = false;
    std::string m_indent;
    std::string m_step;
    std::vector<Group> m_groups;
    std::set<std::string> m_lines;
};

/// A library's own decorators. Each member may be null, and is false if it adds none.
struct DecoratorWriting {
    /// Asked before the marks of pytest and unittest. At a second attempt nothing else is, and the
    /// decorator is to name the test's arguments.
    bool (*addPreferred)(DecoratorLines& lines, const Target& target) = nullptr;
    /// Asked if no mark can single the target out.
    bool (*addFallback)(DecoratorLines& lines, const Target& target) = nullptr;
};

} // namespace crosshatch
