#include "importers/dialects/pytest/writing/term_writer.h"
#include "models/domain/text.h"
#include "models/patch/python/top_level.h"
#include "models/patch/style.h"
#include "models/patch/text/lines.h"

#include <utility>

namespace crosshatch {
namespace {

bool canBeDecoratedByName(const Target& target)
{
    const auto& test = target.test;
    return test && target.attempt == 0 && !target.failedInClassSetUp && test->testClass->location
           && test->testClass->module->file->inRepository && target.isTestCase
           && !target.classHasHeirs
           && (!test->function->inherited || target.name == test->function->name);
}

std::string applicationTo(const Target& target, TermWriter& terms)
{
    const auto& owner = target.nameForm.className;
    const auto name = terms.python().string(target.name);
    const bool isWord = isOneWord(target.name);
    const auto test = isWord ? owner + "." + target.name : "getattr(" + owner + ", " + name + ")";
    const std::string remark = target.test->deviceGeneric ? "  # noqa: F821" : "";
    if (target.effect == Effect::XFail) {
        // It marks the function itself, which all heirs of a test share.
        const auto ownCopy = test + " = lambda self: super(" + owner + ", self)." + target.name
                             + "()" + remark + "\n";
        return (target.test->function->inherited ? ownCopy : "")
               + terms.imported("unittest", "expectedFailure") + "(" + test + ")" + remark;
    }
    const auto skipped = terms.imported("unittest", "skip") + "("
                         + terms.python().string(target.reason) + ")(" + test + ")";
    return (isWord ? test + " = " + skipped
                   : "setattr(" + owner + ", " + name + ", " + skipped + ")")
           + remark;
}

/// A class for a device exists only where that device is tested.
std::optional<Terms> whereItIsNeeded(const Target& target, TermWriter& terms)
{
    if (!target.test->deviceGeneric)
        return terms.run(target);
    Terms all = terms.flags(target);
    all.insert(all.begin(),
               Term::holding(terms.python().string(target.nameForm.className) + " in globals()"));
    return all;
}

std::vector<Silencing> writeAppliedDecorators(const Targets& targets, const StyleContext& context)
{
    Silencings byClass;
    for (const Target* target : targets) {
        if (canBeDecoratedByName(*target))
            byClass.add(*target,
                        {"applied", target->test->testClass->module->file->path,
                         target->nameForm.className, target->column, nameOf(target->effect)});
    }
    auto all = byClass.take();
    std::erase_if(all, [&](Silencing& silencing) {
        auto& [draft, own] = silencing;
        const Target& first = *own.front();
        const auto& module = first.test->testClass->module;
        TermWriter terms(module, static_cast<std::uint32_t>(module->file->text.size()), draft,
                         context.syntax);
        terms.consult(context);
        const auto condition = whereItIsNeeded(first, terms);
        if (!condition)
            return true;
        const auto step = indentStep(module->file->text);
        std::vector<std::string> lines;
        if (!condition->empty())
            lines.push_back("if " + conjunctionText(*condition, std::string::npos, step) + ":");
        std::string_view explained;
        for (const Target* target : own) {
            if (target->effect == Effect::XFail
                && std::exchange(explained, target->reason) != target->reason)
                lines.push_back(terms.python().commentLines(target->reason, step.size()));
            lines.push_back(applicationTo(*target, terms));
        }
        draft.edits.push_back(appendToModule(
            module->file, indented(joined(lines, "\n"), condition->empty() ? "" : step),
            context.syntax));
        draft.hasRunTimeCondition = draft.asksForTest = draft.asksForClass = true;
        draft.description = describeSilencing(
            own.size() == 1 ? first.nameForm.className + "." + first.name
                            : counted(own.size(), "test") + " of " + first.nameForm.className,
            own);
        return false;
    });
    return all;
}

} // namespace

/// A decorator that is called on one generated test, at the end of the module.
extern const Style appliedStyle{"applied", writeAppliedDecorators, Style::Rank::Source};

} // namespace crosshatch
