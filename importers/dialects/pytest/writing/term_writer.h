#pragma once

#include "importers/dialects/pytest/writing/backend_idiom.h"
#include "importers/dialects/pytest/writing/terms.h"
#include "models/patch/python/python_text.h"
#include "models/patch/style.h"

namespace crosshatch {

/// What singles out one case of a test among the others.
struct ArgumentTerms {
    /// What holds the test's arguments; empty where they are variables.
    std::string_view dict;
    Terms terms;
    /// No reader of sources can decide them.
    bool isUnread = false;

    /// Unless there is a term for that expression already.
    void add(std::string expression, std::string value);
};

/// Writes the conditions that single out targets, for code at one place of a module.
class TermWriter {
public:
    /// Imports that the terms need go to the draft.
    TermWriter(std::shared_ptr<const ModuleOutline> module, std::uint32_t at, Draft& draft,
               SyntaxTrees& syntax);

    /// Lets it learn from the module's other sites how they name a backend.
    void consult(const StyleContext& context) { m_context = &context; }
    /// Empty without a context.
    const BackendIdiom& idiom();

    const std::shared_ptr<const ModuleOutline>& module() const { return m_module; }
    std::uint32_t at() const { return m_at; }
    Draft& draft() { return m_draft; }
    SyntaxTrees& syntax() { return m_syntax; }
    const PythonText& python() const { return m_python; }
    std::string imported(const std::string& module, const std::string& member = "");
    /// `unittest.expectedFailure`, or `unittest.skip(…)` for a reason that is given as code.
    std::string unittestDecorator(Effect effect, const std::string& reason);
    /// `dict["name"]`, or the name alone if there is no dict.
    std::string argument(std::string_view dict, std::string_view name) const;

    /// By the variable of the module that holds the device under test.
    std::optional<Term> deviceVariable(const Target& target);
    /// By whether the machine has that accelerator.
    std::optional<Term> machine(const Target& target);
    Terms flags(const Target& target);
    /// By the best of those three, which need no argument. Nothing if they cannot tell its column.
    std::optional<Terms> run(const Target& target);
    /// By an attribute of `self`, inside a method of the class whose code is `owner`.
    std::optional<Term> deviceAttribute(const Target& target, const std::string& self,
                                        std::string_view owner);
    /// By the argument of the test that holds its backend, as in `is_jax(xp)`.
    std::optional<Term> deviceArgument(const Target& target);
    /// By dtype, parameters and operator. Nothing if the sources do not tell all their values.
    std::optional<Terms> arguments(const Target& target, std::string_view dict = {});

private:
    /// By a function of the module, such as `is_hip()`.
    std::optional<Term> backendCheck(std::string_view backend);
    std::optional<std::string> valueOf(const Parameter& parameter, bool mayNameVariables);

    const StyleContext* m_context = nullptr;
    std::shared_ptr<const ModuleOutline> m_module;
    std::uint32_t m_at;
    Draft& m_draft;
    SyntaxTrees& m_syntax;
    PythonText m_python;
};

/// How conditions ask for what only a library can tell. Each member may be null or give nothing,
/// and the next dialect is then asked.
struct TermWording {
    /// These four answer the questions of the same names above.
    std::optional<Term> (*deviceVariable)(TermWriter& writer, const Target& target) = nullptr;
    std::optional<Term> (*machine)(TermWriter& writer, const Target& target) = nullptr;
    std::optional<Terms> (*flags)(TermWriter& writer, const Target& target) = nullptr;
    std::optional<Term> (*deviceAttribute)(TermWriter& writer, const Target& target,
                                           const std::string& self,
                                           std::string_view owner) = nullptr;
    /// Code for a parameter's value, if that is one of the library's constants.
    std::optional<std::string> (*constant)(TermWriter& writer,
                                           const Parameter& parameter) = nullptr;
    /// What the library's generators give a test. Its parameters come between the two.
    void (*addDtypes)(TermWriter& writer, const GeneratedTest& test,
                      ArgumentTerms& terms) = nullptr;
    void (*addOperator)(TermWriter& writer, const GeneratedTest& test,
                        ArgumentTerms& terms) = nullptr;
};

} // namespace crosshatch
