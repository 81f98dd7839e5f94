#pragma once

#include "models/patch/python/python_text.h"
#include "models/patch/style.h"
#include "models/patch/terms.h"

namespace crosshatch {

/// Writes the conditions that single out targets, for code at one place of a module.
class TermWriter {
public:
    /// Imports that the terms need go to the draft. `arguments` is the dict that holds the test's
    /// arguments, or empty where they are variables.
    TermWriter(std::shared_ptr<const ModuleOutline> module, std::uint32_t at, Draft& draft,
               SyntaxTrees& syntax, std::string arguments = {});

    const PythonText& python() const { return m_python; }
    std::string imported(const std::string& module, const std::string& member = "");

    /// By the test's `device` argument.
    Term deviceArgument(const Target& target) const;
    /// By the variable of the module that holds the device under test.
    std::optional<Term> deviceVariable(const Target& target);
    /// By whether the machine has that accelerator.
    std::optional<Term> machine(const Target& target);
    Terms flags(const Target& target);
    /// By the best of those three, which need no argument. Nothing if they cannot tell its column.
    std::optional<Terms> run(const Target& target);
    /// By dtype, parameters and operator. Nothing if the sources do not tell all their values.
    std::optional<Terms> arguments(const Target& target);

private:
    std::string argument(std::string_view name) const;
    bool usesTorchTesting() const;

    std::shared_ptr<const ModuleOutline> m_module;
    std::uint32_t m_at;
    Draft& m_draft;
    SyntaxTrees& m_syntax;
    std::string m_arguments;
    PythonText m_python;
};

/// `decorateIf` acts only where PyTorch generates the tests, and sees only the arguments they take.
bool suitsDecorateIf(const GeneratedTest& test);

} // namespace crosshatch
