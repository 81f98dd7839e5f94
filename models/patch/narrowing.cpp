#include "models/patch/narrowing.h"

#include "models/domain/dtype.h"
#include "models/domain/python_literals.h"
#include "models/domain/text.h"
#include "models/patch/brackets.h"
#include "models/patch/lines.h"
#include "models/patch/python_text.h"
#include "models/patch/styles/test_places.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Node;
using FactValues = std::map<std::string, std::set<std::string>>;

FactValues factValuesOf(const std::vector<Target>& targets)
{
    FactValues values;
    for (const Target& target : targets) {
        values[fact::device].insert(target.device);
        values[fact::reportedName].insert(target.name);
        if (const auto op = operatorOf(target))
            values[fact::op].insert(op->name);
        for (const auto& [name, value] : target.test ? target.test->facts : Facts())
            values[name].insert(name == fact::copySuffix && value.starts_with('_') ? value.substr(1)
                                                                                   : value);
    }
    return values;
}

/// What an item stands for, as the value of a fact.
std::string factValueOf(const Node& item, const Freeing& freeing)
{
    if (auto text = python::plainString(item))
        return std::move(*text);
    for (const ListEntry& entry :
         freeing.list ? std::span(freeing.list->entries) : std::span<const ListEntry>()) {
        const auto read = std::ranges::find(entry.items, item.begin,
                                            [](const ListItem& one) { return one.location.begin; });
        if (read != entry.items.end())
            return read->text;
    }
    return std::string(item.type == "attribute" ? canonicalDtype(item.textOf("attribute"))
                                                : item.text);
}

/// Takes the devices, dtypes or names that only freed targets have out of the site's own lists.
void addItemRemovals(const Freeing& freeing, SyntaxTrees& syntax, std::vector<Draft>& drafts)
{
    const Location& place = freeing.site.location;
    const NodePath path = syntax.pathTo(place);
    const bool isGenerated = path.size() > 1
                             && (path.end()[-2]->type.ends_with("comprehension")
                                 || path.end()[-2]->type == "generator_expression");
    auto kept = factValuesOf(freeing.kept);
    for (const auto& [name, values] : factValuesOf(freeing.freed)) {
        Draft draft = isGenerated ? markOf(freeing) : Draft();
        forEachNode(isGenerated ? *path.end()[-2] : *path.back(),
                    [&, &name = name, &values = values](const Node& node) {
                        for (const Node& item : python::isCollection(node) && hasBrackets(node)
                                                    ? std::span(node.children)
                                                    : std::span<const Node>()) {
                            if (const auto value = factValueOf(item, freeing);
                                !value.empty() && values.contains(value)
                                && !kept[name].contains(value))
                                draft.removals.push_back({locate(item, place.file)});
                        }
                    });
        if (!draft.removals.empty())
            drafts.push_back(std::move(draft));
    }
}

Targets onDevice(const std::vector<Target>& targets, const std::optional<std::string>& device)
{
    Targets found;
    for (const Target& target : targets) {
        if (!device || target.device == *device)
            found.push_back(&target);
    }
    return found;
}

/// Gives an `xfail()`, a `skip()` or a `DecorateInfo` the devices and dtypes that still need it.
class EntryNarrowing {
public:
    EntryNarrowing(const Freeing& freeing, const Node& call,
                   std::shared_ptr<const ModuleOutline> module)
        : m_freeing(freeing),
          m_call(call),
          m_module(std::move(module)),
          m_file(freeing.site.location.file),
          m_python(*m_file, call.text)
    {
    }

    /// One entry for each device, or one for all if there is none.
    Draft forDevices(const std::vector<std::optional<std::string>>& devices)
    {
        Draft draft;
        const auto indent = indentAt(m_file->text, m_call.begin);
        const auto separator = startsLine(m_file->text, m_call.begin) ? ",\n" + indent : ", ";
        // The entry itself is edited in place, which keeps the comments inside it.
        for (const auto& device : std::span(devices).first(devices.size() - 1))
            draft.edits.push_back(
                insertion(m_file, m_call.begin,
                          indented(copyWith(keywordsFor(device, draft)), indent) + separator));
        const auto keywords = keywordsFor(devices.back(), draft);
        if (!contains(m_call.text, "#")) {
            draft.edits.push_back(
                replacement(locate(m_call, m_file), indented(copyWith(keywords), indent)));
            return draft;
        }
        for (const auto& [name, value] : keywords) {
            if (const Node* given = keywordArgument(m_call, name))
                draft.edits.push_back(replacement(locate(*given, m_file), name + "=" + value));
            else
                draft.additions.push_back(
                    {locate(*m_call.child("arguments"), m_file), name + "=" + value});
        }
        return draft;
    }

private:
    using Keywords = std::map<std::string, std::string>;

    Keywords keywordsFor(const std::optional<std::string>& device, Draft& draft) const
    {
        Keywords keywords;
        if (device && !keywordArgument(m_call, "device_type"))
            keywords["device_type"] = m_python.string(*device);
        auto dtypes = dtypesOf(onDevice(m_freeing.kept, device));
        if (dtypes.empty() || onDevice(m_freeing.freed, device).empty())
            return keywords;
        for (std::string& dtype : dtypes)
            dtype =
                (m_module ? nameIn(m_module, "torch", "", draft.imports) : "torch") + "." + dtype;
        keywords["dtypes"] = tupleText(dtypes);
        return keywords;
    }

    std::string copyWith(const Keywords& keywords) const
    {
        std::vector<CallArgument> arguments;
        for (const Node& argument : m_call.child("arguments")->children) {
            if (argument.type != "keyword_argument"
                || !keywords.contains(std::string(argument.textOf("name"))))
                arguments.push_back(
                    {dedented(argument.text, indentAt(m_file->text, argument.begin))});
        }
        for (const auto& [name, value] : keywords) {
            const auto dtypes = std::ranges::find_if(
                arguments, [](const CallArgument& one) { return one.code.starts_with("dtypes="); });
            arguments.insert(dtypes, {name + "=" + value});
        }
        return callText(std::string(m_call.textOf("function")), arguments,
                        indentAt(m_file->text, m_call.begin).size() + 1, indentStep(m_file->text));
    }

    const Freeing& m_freeing;
    const Node& m_call;
    std::shared_ptr<const ModuleOutline> m_module;
    SourceFilePtr m_file;
    PythonText m_python;
};

/// Null if the entry's file is not one that its tests were traced to.
std::shared_ptr<const ModuleOutline> moduleOfEntry(const Freeing& freeing)
{
    const auto& test = freeing.kept.front().test;
    const auto& path = freeing.site.location.file->path;
    for (const OpSet& set : test ? test->function->opSets : std::vector<OpSet>()) {
        if (set.module->file->path == path)
            return set.module;
    }
    return nullptr;
}

void addEntryNarrowings(const Freeing& freeing, const StyleContext& context,
                        std::vector<Draft>& drafts)
{
    const Location& place = freeing.site.location;
    const NodePath path = context.syntax.pathTo(place);
    if (freeing.kept.empty() || path.size() < 2 || path.back()->type != "call"
        || !python::isCollection(*path.end()[-2])
        || (freeing.site.kind != "op-entry" && freeing.site.kind != "DecorateInfo"))
        return;
    EntryNarrowing entry(freeing, *path.back(), moduleOfEntry(freeing));
    const auto devices = factValuesOf(freeing.kept)[fact::device];
    if (devices.size() > 1)
        drafts.push_back(entry.forDevices({std::nullopt}));
    drafts.push_back(entry.forDevices({devices.begin(), devices.end()}));
}

/// In the MPS tables, `None` stands for all dtypes.
void addDtypeListing(const Freeing& freeing, SyntaxTrees& syntax, std::vector<Draft>& drafts)
{
    const Location& place = freeing.site.location;
    const Node* value = syntax.nodeAt(place).child("value");
    const auto dtypes = dtypesOf(onDevice(freeing.kept, std::nullopt));
    if (value && value->type == "none" && !dtypes.empty())
        drafts.emplace_back().edits.push_back(
            replacement(locate(*value, place.file), "[torch." + joined(dtypes, ", torch.") + "]"));
}

/// Removes the site and silences the kept targets anew, in each style that takes them all.
void addRewritings(const Freeing& freeing, const StyleContext& context, std::vector<Draft>& drafts)
{
    const auto removal = removalOf(freeing, context.syntax);
    const Targets kept = onDevice(freeing.kept, std::nullopt);
    // A condition that we cannot decide would be lost.
    const auto isSure = [&](const Target* target) {
        return freeing.list
               || (target->test
                   && freeing.site.gate.condition.evaluate(target->test->facts) == Truth::Yes);
    };
    if (!removal || kept.empty() || !std::ranges::all_of(kept, isSure))
        return;
    for (const Style& style : allStyles()) {
        Draft draft = *removal;
        std::size_t covered = 0;
        for (Silencing& part : style.holdsXFail || kept.front()->effect == Effect::Skip
                                   ? style.write(kept, context)
                                   : std::vector<Silencing>()) {
            covered += part.targets.size();
            draft.absorb(std::move(part.draft));
        }
        if (covered == kept.size())
            drafts.push_back(std::move(draft));
    }
}

} // namespace

std::vector<Draft> narrowingsOf(const Freeing& freeing, const StyleContext& context)
{
    std::vector<Draft> drafts;
    // What a `subtest` holds are the test's values, not what it applies to.
    if (freeing.site.location.file->path.ends_with(".py") && freeing.site.kind != "subtest") {
        addItemRemovals(freeing, context.syntax, drafts);
        addEntryNarrowings(freeing, context, drafts);
        addDtypeListing(freeing, context.syntax, drafts);
        std::ranges::move(conditionNarrowings(freeing, context.syntax), std::back_inserter(drafts));
    }
    addRewritings(freeing, context, drafts);

    std::set<std::string> columns;
    for (const Target& target : freeing.kept)
        columns.insert(target.column);
    Draft mark = markOf(freeing);
    for (Draft& draft : drafts) {
        draft.key = mark.key;
        draft.clues.insert(mark.clues.begin(), mark.clues.end());
        draft.description = "Narrow " + excerptOf(freeing.site)
                            + (columns.empty() ? ""
                                               : " to what " + joined(columns, ", ")
                                                     + (columns.size() == 1 ? " needs" : " need"));
    }
    return drafts;
}

} // namespace crosshatch
