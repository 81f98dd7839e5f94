#pragma once

#include "models/patch/term_writer.h"

namespace crosshatch {

/// Writes the decorators of one `def` or `class`.
class DecoratorLines {
public:
    /// They will stand at `at`, with that indentation.
    DecoratorLines(const std::shared_ptr<const ModuleOutline>& module, std::uint32_t at,
                   std::string indent, Draft& draft, SyntaxTrees& syntax);

    /// Each is false if no decorator of its form can single the target out.
    bool addDeviceSkip(const Target& target);
    bool addMark(const Target& target);
    bool addDecorateIf(const Target& target);

    /// A pytest mark for one case, which needs no condition if the case is the device itself.
    void addCaseMark(const Target& target, bool namesDevice);

    const std::set<std::string>& decorators();
    /// Each line is indented, and ends in a line break.
    std::string text();

private:
    enum class Form : std::uint8_t { UnittestMark, PytestMark, DecorateIf };
    using Group = std::tuple<Form, Effect, std::string>;

    void writeMark(const Group& group, const Terms& terms);
    void writeDecorateIf(const Group& group, const Terms& terms);
    void write(const std::string& callee, const std::vector<CallArgument>& arguments);
    std::string conditionText(const Terms& terms, std::size_t before) const;

    std::shared_ptr<const ModuleOutline> m_module;
    TermWriter m_terms;
    std::string m_indent;
    std::string m_step;
    std::map<Group, std::vector<Terms>> m_conditions;
    std::set<std::string> m_lines;
};

} // namespace crosshatch
