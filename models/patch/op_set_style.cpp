#include "models/patch/op_set_style.h"

#include "models/domain/text.h"
#include "models/patch/python_text.h"

#include <algorithm>
#include <set>

namespace crosshatch {
namespace {

struct EntryKey {
    std::string device;
    std::string name;
    std::string variant;
    Effect effect = Effect::Skip;

    auto operator<=>(const EntryKey&) const = default;
};

/// The file's own `xfail` or `skip`, else the one from where it has the other.
std::string helperName(const OpSet& set, Effect effect, Proposal& proposal)
{
    const std::string wanted = effect == Effect::XFail ? "xfail" : "skip";
    std::string module = deviceTypeModule;
    for (const auto& [name, meaning] : set.module->names) {
        const auto original = meaning.empty() ? std::string_view(name) : afterLast(meaning, '.');
        if (meaning.starts_with("unittest.") || meaning.starts_with("pytest."))
            continue;
        if (original == wanted)
            return name;
        if ((original == "xfail" || original == "skip") && !meaning.empty())
            module = beforeLast(meaning, '.');
    }
    return nameIn(set.module, module, wanted, proposal.imports);
}

std::string entryText(const OpSet& set, const EntryKey& key, const std::set<std::string>& dtypes,
                      const PythonText& python, Proposal& proposal)
{
    std::vector<std::string> arguments{python.string(key.name)};
    if (!key.variant.empty())
        arguments.push_back(python.string(key.variant));
    arguments.push_back("device_type=" + python.string(key.device));
    if (!dtypes.contains("")) {
        const auto prefix = nameIn(set.module, "torch", "", proposal.imports) + ".";
        arguments.push_back("dtypes=(" + prefix + joined(dtypes, ", " + prefix)
                            + (dtypes.size() == 1 ? ",)" : ")"));
    }
    return helperName(set, key.effect, proposal) + "(" + joined(arguments, ", ") + "),";
}

/// Where the last entry needs a comma; nothing if it has one.
std::optional<std::uint32_t> missingComma(const OpSet& set)
{
    if (!set.lastEntry)
        return std::nullopt;
    const std::string_view text = set.literal.file->text;
    std::uint32_t place = set.lastEntry->end;
    for (auto at = place; at + 1 < set.literal.end; ++at) {
        if (text[at] == ',')
            return std::nullopt;
        if (text[at] == '#')
            at = lineEnd(text, at) - 1;
        else if (text[at] == ')')
            place = at + 1;
    }
    return place;
}

void appendLines(const OpSet& set, const std::vector<std::string>& lines, Proposal& proposal)
{
    const auto& file = set.literal.file;
    if (const auto place = missingComma(set))
        proposal.edits.push_back({file, *place, ","});

    const auto closer = set.literal.end - 1;
    const auto outer = indentAt(file->text, set.literal.begin);
    const bool entriesHaveOwnLines = set.lastEntry && set.lastEntry->line > set.literal.line;
    const auto indent = entriesHaveOwnLines ? indentAt(file->text, set.lastEntry->begin)
                                            : outer + (contains(outer, "\t") ? "\t" : "    ");
    const auto block = indent + joined(lines, "\n" + indent) + "\n";
    const auto closerLine = lineStart(file->text, closer);
    if (closerLine + indentAt(file->text, closer).size() == closer)
        proposal.edits.push_back({file, closerLine, block});
    else
        proposal.edits.push_back({file, closer, "\n" + block + outer});
}

/// A named collection may feed other tests too.
bool isInline(const OpSet& set, const GeneratedTest& test)
{
    const auto& owner = test.testClass->location;
    return owner && set.literal.file == owner->file && set.literal.begin > owner->begin
           && set.literal.end < owner->end;
}

bool hasBrackets(const OpSet& set)
{
    const auto text = set.literal.text();
    return contains("([{", text.substr(0, 1)) && contains(")]}", text.substr(text.size() - 1));
}

} // namespace

std::optional<Operator> operatorOf(const GeneratedTest& test)
{
    const std::string formatted(test.factOr(fact::op));
    if (formatted.empty())
        return std::nullopt;
    if (const auto& known = test.function->operators; known && known->contains(formatted))
        return known->at(formatted).op;
    for (const TestFunction& function : test.testClass->functions) {
        if (const auto entry = function.opEntries.find(formatted);
            entry != function.opEntries.end())
            return entry->second.op;
    }
    // Only an underscore between two words can stand for a dot, or come before a variant.
    return split(formatted, "_").size() == 1 ? std::optional(Operator{formatted}) : std::nullopt;
}

std::vector<Proposal> proposeOpEntries(std::span<const Target> targets, const std::string& reason)
{
    std::map<EntryKey, std::set<std::string>> entries;
    for (const Target& target : targets) {
        const auto op = operatorOf(target.test);
        if (!op || !target.test.deviceGeneric || target.failedInClassSetUp)
            return {};
        entries[{std::string(target.test.factOr(fact::device)), op->name, op->variant,
                 target.effect}]
            .emplace(target.test.factOr(fact::dtype));
    }

    const GeneratedTest& test = targets.front().test;
    auto sets = test.function->opSets;
    std::erase_if(sets, [](const OpSet& set) {
        return !set.literal.file->inRepository || !hasBrackets(set);
    });
    std::ranges::stable_partition(sets, [&](const OpSet& set) { return isInline(set, test); });
    std::vector<Proposal> proposals;
    for (const OpSet& set : sets) {
        Proposal& proposal = proposals.emplace_back();
        const PythonText python(*set.literal.file, set.lastEntry ? set.lastEntry->text() : "");
        std::vector<std::string> lines{python.comment(reason)};
        for (const auto& [key, dtypes] : entries)
            lines.push_back(entryText(set, key, dtypes, python, proposal));
        appendLines(set, lines, proposal);
    }
    return proposals;
}

} // namespace crosshatch
