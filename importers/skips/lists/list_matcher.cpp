#include "importers/skips/lists/list_matcher.h"

#include "models/domain/backend.h"
#include "models/domain/dtype.h"
#include "models/domain/test_identity.h"
#include "models/domain/text.h"

#include <algorithm>
#include <regex>

namespace crosshatch {
namespace {

std::string_view factOf(const ListedTest& test, std::string_view name)
{
    const auto found = test.facts.find(name);
    return found == test.facts.end() ? std::string_view() : found->second;
}

/// Dots and underscores are left out, since tables and test names join words differently.
std::string operatorKey(std::string name)
{
    std::erase_if(name, [](char c) { return c == '.' || c == '_'; });
    return "op " + name;
}

/// PyTorch takes off a dtype and the device before it, but never a device alone.
std::string_view withoutDtypeSuffix(std::string_view name)
{
    const auto last = afterLast(name, '_');
    if (last.empty() || canonicalDtype(last) != last)
        return name;
    name = beforeLast(name, '_');
    return isKnownBackend(afterLast(name, '_')) ? beforeLast(name, '_') : name;
}

bool startsAsClass(std::string_view reported, std::string listed, ListStyle style)
{
    if (reported.starts_with(listed) || style != ListStyle::AscendJson)
        return reported.starts_with(listed);
    constexpr std::string_view generic = "PRIVATEUSE1";
    if (const auto at = listed.find(generic); at != std::string::npos)
        listed.replace(at, generic.size(), "NPU");
    else if (const auto npu = listed.find("NPU"); npu != std::string::npos)
        listed.replace(npu, 3, generic);
    return reported.starts_with(listed);
}

/// Whether an MPS key, in which nothing parts name and variant, is the test's operator.
bool isJoinedName(const std::string& key, const ListedTest& test)
{
    if (test.facts.contains(fact::opName))
        return key == std::string(factOf(test, fact::opName)).append(factOf(test, fact::opVariant));
    const auto flat = replaced(key, '.', '_');
    const auto op = factOf(test, fact::op);
    const auto at = static_cast<std::size_t>(std::ranges::mismatch(flat, op).in2 - op.begin());
    return flat == op
           || (at + 1 < op.size() && op[at] == '_' && flat.substr(at) == op.substr(at + 1));
}

bool usesTable(const SkipList& list, const ListedTest& test)
{
    if (!test.generated)
        return false;
    const TestFunction& function = *test.generated->function;
    const SourceFile& file = *function.module->file;
    if (list.style != ListStyle::InductorDict && !list.function.empty())
        return std::ranges::count(function.operatorModifiers, list.function) > 0;
    return file.path == list.path
           || (contains(file.text, beforeLast(afterLast(list.path, '/'), '.'))
               && (contains(file.text, list.variable)
                   || contains(file.text, "test_skips_or_fails")));
}

/// xla tries the `def`, that with its device, and for `@dtypes` the whole name.
std::vector<std::string> xlaNames(const ListedTest& test)
{
    const auto device = test.name.rfind("_xla");
    const std::string def(test.generated ? std::string_view(test.generated->function->name)
                                         : test.name.substr(0, device));
    std::vector names{def, def + "_xla"};
    if (test.name.starts_with(names.back() + "_"))
        names.emplace_back(test.name);
    return names;
}

bool names(const SkipList& list, const ListEntry& entry, const ListedTest& test)
{
    const auto op = factOf(test, fact::op);
    switch (list.style) {
    case ListStyle::MarkerFiles:
        return entry.name == test.name && entry.qualifier == test.className;
    case ListStyle::DisabledJson:
    case ListStyle::SlowJson:
    case ListStyle::AscendJson:
        return !entry.qualifier.empty()
               && startsAsClass(test.className, entry.qualifier, list.style);
    case ListStyle::NodeIdJson: {
        const auto cut = std::min(entry.qualifier.find("::"), entry.qualifier.size());
        const auto className = entry.qualifier.substr(std::min(cut + 2, entry.qualifier.size()));
        return entry.name == test.name && isSameTestFile(entry.qualifier.substr(0, cut), test.file)
               && splitClass(className).stem == splitClass(test.className).stem;
    }
    case ListStyle::DeselectFile:
        return isSameTestFile(entry.qualifier, test.file)
               && (std::string(test.className) + (test.className.empty() ? "" : "::"))
                      .append(test.name)
                      .starts_with(entry.name);
    case ListStyle::DeselectList: {
        const auto part = lowered(entry.name.substr(0, entry.name.find("::")));
        return (containsCaseBlind(test.name, part) || containsCaseBlind(test.className, part)
                || containsCaseBlind(afterLast(list.key, '/'), part))
               && namesFile(list, test.file);
    }
    case ListStyle::XlaDict:
        return list.key == test.className && std::ranges::count(xlaNames(test), entry.name) > 0;
    case ListStyle::InductorDict:
        return Operator{entry.name, entry.qualifier}.formatted() == op && usesTable(list, test);
    case ListStyle::OpOverrides:
        return Operator{entry.name}.formatted() == op;
    case ListStyle::MpsDict:
        return isJoinedName(entry.name, test) && usesTable(list, test);
    case ListStyle::MpsRule:
        return usesTable(list, test)
               && std::ranges::none_of(entry.items, [&](const ListItem& spared) {
                      return isJoinedName(spared.text, test);
                  });
    case ListStyle::DeviceSetting:
        if (entry.site.kind == "op_allowlist" && op.empty())
            return false;
        return test.generated ? test.generated->deviceGeneric
                              : !splitClass(test.className).device.empty();
    case ListStyle::CopyTests:
        break;
    }
    return false;
}

std::string stemKey(std::string_view file)
{
    return "in " + testFileStem(file);
}

std::string keyOfEntry(const SkipList& list, const ListEntry& entry)
{
    switch (list.style) {
    case ListStyle::DeselectList:
        return stemKey(list.key);
    case ListStyle::DeselectFile:
        return stemKey(entry.qualifier);
    case ListStyle::XlaDict:
        return "in " + list.key;
    case ListStyle::InductorDict:
    case ListStyle::MpsDict:
    case ListStyle::OpOverrides:
        return operatorKey(entry.name + entry.qualifier);
    case ListStyle::MpsRule:
    case ListStyle::DeviceSetting:
        return "";
    default:
        return entry.name;
    }
}

std::function<bool(const std::string&)> patternOf(const std::string& name)
{
    if (std::ranges::all_of(name, [](char c) { return isAlphanumeric(c) || c == '_'; }))
        return {};
    try {
        return [regex = std::regex(name)](const std::string& text) {
            return std::regex_search(text, regex, std::regex_constants::match_continuous);
        };
    } catch (const std::regex_error&) {
        return {};
    }
}

} // namespace

ListMatcher::ListMatcher(const SkipLists& lists)
{
    for (const SkipList& list : lists.lists) {
        for (const ListEntry& entry : list.entries) {
            m_candidates[keyOfEntry(list, entry)].push_back(
                {&list, &entry,
                 list.style == ListStyle::XlaDict ? patternOf(entry.name) : nullptr});
        }
    }
}

std::vector<ApplicableSite> ListMatcher::sitesFor(const ListedTest& test) const
{
    std::vector<ApplicableSite> found;
    if (m_candidates.empty())
        return found;
    std::vector<std::string> keys{"", std::string(test.name), "in " + std::string(test.className),
                                  stemKey(test.file),
                                  operatorKey(std::string(factOf(test, fact::op)))};
    if (const auto shorter = withoutDtypeSuffix(test.name); shorter != test.name)
        keys.emplace_back(shorter);
    for (const std::string& key : keys) {
        const auto candidates = m_candidates.find(key);
        if (candidates == m_candidates.end())
            continue;
        for (const auto& [list, entry, pattern] : candidates->second) {
            if (pattern ? std::ranges::none_of(xlaNames(test), pattern)
                        : !names(*list, *entry, test))
                continue;
            if (const Truth applies = entry->site.gate.condition.evaluate(test.facts);
                applies != Truth::No)
                found.push_back({&entry->site, applies});
        }
    }
    // PyTorch looks at the slow list before the disabled one.
    std::ranges::stable_partition(found,
                                  [](const auto& one) { return one.site->kind == "slow-json"; });
    return found;
}

} // namespace crosshatch
