#include "models/domain/backend.h"
#include "models/domain/error.h"
#include "models/domain/text.h"
#include "models/domain/utf8.h"
#include "models/patch/styles/test_places.h"

#include <algorithm>

// PyTorch's list of disabled tests, and Ascend's, which has the same keys.
namespace crosshatch {
namespace {

/// In ASCII, as Python's `json` writes it: these files are opened in the locale's encoding.
std::string asciiJsonString(std::string_view text)
{
    std::string result = "\"";
    while (!text.empty()) {
        const auto [value, length] = firstCodePoint(text);
        if (length == 0)
            result += "\\ufffd";
        else if (value == '"' || value == '\\')
            result.append("\\").append(1, text[0]);
        else if (value >= ' ' && value < 0x7F)
            result += text[0];
        else if (value <= 0xFFFF)
            result += "\\u" + hexDigits(value, 4);
        else
            result += "\\u" + hexDigits(0xD800 + ((value - 0x10000) >> 10), 4) + "\\u"
                      + hexDigits(0xDC00 + (value & 0x3FF), 4);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result + '"';
}

/// The object to add to: that of the list with the shortest name, which is for no one version.
std::optional<Location> objectOf(ListStyle style, const StyleContext& context)
{
    auto lists = listsOfStyle(style, context);
    std::erase_if(lists, [](const SkipList* list) { return !list->collection; });
    if (lists.empty())
        return std::nullopt;
    return std::ranges::min(lists, {}, [](const SkipList* list) { return list->path.size(); })
        ->collection;
}

/// Empty if PyTorch knows none that singles out the column.
std::string_view platformOf(const Target& target)
{
    const auto backend = backendOf(target.column);
    if (const auto mode = compileModeOf(target.column); !mode.empty())
        return mode == "dynamo" ? "dynamo_wrapped" : mode;
    return backend == "xpu" || backend == "rocm" ? backend : backend == "mps" ? "mac" : "";
}

std::string platformsOf(const Targets& targets)
{
    std::set<std::string> platforms;
    for (const Target* target : targets) {
        if (platformOf(*target).empty())
            return "[]";
        platforms.insert(asciiJsonString(platformOf(*target)));
    }
    return "[" + joined(platforms, ", ") + "]";
}

/// PyTorch prints the first slot as the link to an issue.
std::string_view linkIn(std::string_view reason)
{
    const auto last = afterLast(reason, ' ');
    return contains(last, "://") ? last : reason;
}

std::vector<Silencing> writeJsonEntries(const Targets& targets, const StyleContext& context,
                                        ListStyle style)
{
    const bool isAscend = style == ListStyle::AscendJson;
    auto object = targets.empty() ? std::nullopt : objectOf(style, context);
    const bool isNew = !object && context.isChosen;
    if (isNew) {
        const std::string usual = isAscend ? "test/unsupported_test_cases/" : "";
        auto file = std::make_shared<SourceFile>(SourceFile{
            context.listFile.empty() ? usual + ".pytorch-disabled-tests.json" : context.listFile,
            "{}\n", true});
        object = Location{std::move(file), 0, 2};
    }
    Silencings entries;
    for (const Target* target : object ? targets : Targets()) {
        // The list is consulted in `setUp`, and PyTorch splits its keys at spaces.
        auto className = target->spelling.className;
        if (target->attempt > 0 || target->failedInClassSetUp || className.empty()
            || (!isAscend && contains(target->name, " ")))
            continue;
        if (isAscend && target->spelling.device == "npu" && className.ends_with("NPU"))
            className.replace(className.size() - 3, 3, uppered(privateUse));
        entries.add(*target, target->name + " (__main__." + className + ")");
    }
    auto all = entries.take();
    const auto copies = all.empty() ? 0 : listsOfStyle(style, context).size();
    for (auto& [draft, own] : all) {
        const Target& first = *own.front();
        const auto value =
            isAscend ? "[" + asciiJsonString(first.reason) + ", [\"\"]]"
                     : "[" + asciiJsonString(linkIn(first.reason)) + ", " + platformsOf(own) + "]";
        draft.additions.push_back({*object, asciiJsonString(draft.key) + ": " + value});
        if (isNew)
            draft.edits.push_back({object->file, 0, 0, "", FileFate::Created});
        if (copies > 1)
            draft.caution = "is one of " + counted(copies, "such list")
                            + "; --list names another, such as that of your version of PyTorch";
        draft.clues.insert(first.name);
        draft.hasRunTimeCondition = true;
        draft.description = describeSilencing(first.spelling.className + "." + first.name, own);
        draft.key = object->file->path + " " + draft.key;
    }
    return all;
}

std::vector<Silencing> writeDisabledEntries(const Targets& targets, const StyleContext& context)
{
    return writeJsonEntries(targets, context, ListStyle::DisabledJson);
}

std::vector<Silencing> writeAscendEntries(const Targets& targets, const StyleContext& context)
{
    Targets own;
    std::ranges::copy_if(targets, std::back_inserter(own), [&](const Target* target) {
        return context.isChosen || backendOf(target->column) == "npu";
    });
    return writeJsonEntries(own, context, ListStyle::AscendJson);
}

void requireJsonName(const std::string& path)
{
    if (!path.ends_with(".json"))
        throw Error(path, "a list of this style must be named *.json");
}

} // namespace

/// A key of PyTorch's list of disabled tests.
extern const Style disabledJsonStyle{.name = "disabled-json",
                                     .write = writeDisabledEntries,
                                     .holdsXFail = false,
                                     .isCoarse = true,
                                     .requireListName = requireJsonName};

/// A key of Ascend's list of disabled tests.
extern const Style ascendJsonStyle{.name = "ascend-json",
                                   .write = writeAscendEntries,
                                   .holdsXFail = false,
                                   .isCoarse = true,
                                   .requireListName = requireJsonName};

} // namespace crosshatch
