#include "importers/dialects/pytorch/writing/torch_names.h"
#include "models/domain/text.h"
#include "models/patch/narrowing.h"
#include "models/patch/python/python_text.h"
#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Node;

std::string keywordText(const std::string& name, const std::string& value)
{
    return name + "=" + value;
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
                draft.edits.push_back(
                    replacement(locate(*given, m_file), keywordText(name, value)));
            else
                draft.additions.push_back(
                    {locate(*m_call.child("arguments"), m_file), keywordText(name, value)});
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
        const auto dtypes = dtypesOf(targetsOn(m_freeing.kept, device));
        if (!dtypes.empty() && !targetsOn(m_freeing.freed, device).empty())
            keywords["dtypes"] = dtypeTuple(dtypes, m_module, draft);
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
            arguments.insert(dtypes, {keywordText(name, value)});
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

/// An entry keeps all the dtypes of a device that loses none, so those need not be known.
bool listsWhatItKeeps(const Freeing& freeing)
{
    std::set<std::string_view> losing;
    std::set<std::string_view> known;
    for (const Target& target : freeing.freed)
        losing.insert(target.device);
    for (const Target& target : freeing.kept) {
        if (!target.isGuess)
            known.insert(target.device);
    }
    return std::ranges::all_of(freeing.kept, [&](const Target& kept) {
        return !kept.isGuess || (!losing.contains(kept.device) && known.contains(kept.device));
    });
}

std::vector<Draft> entryNarrowings(const Freeing& freeing, SyntaxTrees& syntax)
{
    const NodePath path = syntax.pathTo(freeing.site.location);
    std::vector<Draft> drafts;
    if (freeing.kept.empty() || !listsWhatItKeeps(freeing) || path.size() < 2
        || path.back()->type != "call" || !python::isCollection(*path.end()[-2])
        || !freeing.site.kind.is(SiteTrait::TakesDevices))
        return drafts;
    EntryNarrowing entry(freeing, *path.back(), moduleOfEntry(freeing));
    std::set<std::string> devices;
    for (const Target& target : freeing.kept)
        devices.insert(target.device);
    if (devices.size() > 1 && !freeing.keepsGuesses())
        drafts.push_back(entry.forDevices({std::nullopt}));
    drafts.push_back(entry.forDevices({devices.begin(), devices.end()}));
    return drafts;
}

} // namespace

extern const Narrowing entryNarrowing{entryNarrowings};

} // namespace crosshatch
