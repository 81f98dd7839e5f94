#include "models/trial/machine_guards.h"

#include "models/domain/text.h"
#include "models/suite/dialect.h"
#include "models/suite/pattern.h"
#include "models/suite/skip_conventions.h"

namespace crosshatch {
namespace {

/// The site's code less its strings, after the `if` or `except` that it stands under.
std::string codeOfGuard(const Location& site)
{
    static const Pattern branch(R"(^\s*(?:if|elif|except)\b)");
    static const Pattern quoted(R"re((?s)"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|#[^\n]*)re");
    const auto above = std::string_view(site.file->text).substr(0, site.begin);
    const auto ownLine = afterLast(above, '\n');
    const auto lineAbove = afterLast(beforeLast(above, '\n'), '\n');
    std::string code(branch.isIn(ownLine) ? ownLine : branch.isIn(lineAbove) ? lineAbove : "");
    code.append(" ").append(site.text());
    for (std::size_t from = 0; const auto text = quoted.find(code, from);) {
        from = static_cast<std::size_t>(text->data() - code.data());
        code.erase(from, text->size());
    }
    return code;
}

Pattern withDialects(std::string_view SkipConventions::*own, std::string common)
{
    for (const SkipConventions* suite : partsOfDialects<&Dialect::skips>()) {
        if (!(suite->*own).empty())
            common.append("|").append(suite->*own);
    }
    return Pattern(common, Pattern::Case::Blind);
}

} // namespace

bool guardsAgainstMachine(const Location& site, std::string_view message)
{
    static const Pattern probe = withDialects(
        &SkipConventions::machineProbe,
        R"(importorskip|ImportError|ModuleNotFoundError|find_spec\(.*\) is None)"
        R"(|not [\w.]*(?:find_spec|which|is_available|_available|(?<![a-z])ha(?:s|ve)_))"
        R"(|(?:skipUnless|skip_unless)\(\s*[\w.]*(?:find_spec|which|available|(?<![a-z])ha(?:s|ve)_))"
        R"(|(?:device|cpu|gpu)_?count|num_?(?:gpus|devices)|len\([\w.]*devices\b)");
    static const Pattern lack = withDialects(
        &SkipConventions::machineLack,
        R"(\b(?:requires?|required|needs?|missing|lacks?)\b|^no \S+$|-only test)"
        R"(|\bnot (?:available|installed|found|built|compiled|detected|enough)|unavailable)"
        R"(|could not import|no module named|\bno (?:gpu|cuda|accelerator|network)|insufficient)"
        R"(|fewer than|at least|only one|multi-?gpu|\b(?:this|current) (?:system|platform|device))"
        R"(|hardware|\bx?slow\b.*\b(?:run|set|enable))");
    static const Pattern absence(R"(\bnot\b|<|\bis None\b|\bexcept\b|[uU]nless|==\s*[01]\b)");
    const auto code = codeOfGuard(site);
    if (probe.isIn(code))
        return true;
    // A skip that states its own reason and asks nothing of the machine is a claim about the test.
    const auto reason = trimmed(firstLine(message));
    return lack.isIn(reason) && (!contains(site.text(), reason) || absence.isIn(code));
}

} // namespace crosshatch
