#include "importers/dialects/googletest/reading/sites.h"

#include "importers/dialects/googletest/cpp/test_names.h"
#include "importers/dialects/googletest/filters/filter_list.h"
#include "importers/dialects/googletest/reading/cpp_project.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch::googletest {
namespace {

Condition conditionOf(bool isConditional)
{
    return Condition::constant(isConditional ? Truth::Unknown : Truth::Yes);
}

std::string dottedName(std::string_view owner, std::string_view name)
{
    return std::string(owner).append(owner.empty() || name.empty() ? "" : ".").append(name);
}

void addDisablings(const CppOutline& outline, Ledger& ledger)
{
    for (const Disabling& one : outline.disablings) {
        const auto target = one.scope == Disabling::Scope::Instantiation
                                ? std::string(one.name).append("/").append(one.suite)
                                : dottedName(one.suite, one.name);
        ledger.sites.push_back({siteOf(one), target, std::to_string(one.location.begin)});
    }
    for (const Definition& test : outline.tests) {
        for (const auto word : {test.writtenOwner, test.writtenName}) {
            if (word.starts_with("DISABLE") && !word.starts_with(disabledPrefix)
                && !contains(word, "(")) {
                Location place = test.location;
                place.end = static_cast<std::uint32_t>(word.end() - outline.file->text.data());
                place.lastLine = place.line;
                ledger.faults.push_back({SiteFault::Kind::Malformed, place,
                                         std::string(word) + " runs: the prefix is DISABLED_"});
            }
        }
    }
}

void addSkips(const CppOutline& outline, Ledger& ledger)
{
    std::map<const Definition*, Location> alwaysSkipped;
    for (const SkipStatement& skip : outline.skips) {
        const Definition* owner = outline.definitionAround(skip.location.begin);
        ledger.sites.push_back({siteOf(skip, outline),
                                owner ? dottedName(owner->owner, owner->name) : "",
                                std::to_string(skip.location.begin)});
        if (const auto cover = alwaysSkipped.find(owner); cover != alwaysSkipped.end())
            ledger.faults.push_back(
                {SiteFault::Kind::Shadowed, skip.location,
                 placeSeenFrom(cover->second, skip.location) + " always skips before it is reached",
                 cover->second});
        else if (owner && !skip.isConditional)
            alwaysSkipped.emplace(owner, skip.location);
    }
}

} // namespace

SkipSite siteOf(const SkipStatement& skip, const CppOutline& outline)
{
    using enum SiteTrait;
    const Definition* owner = outline.definitionAround(skip.location.begin);
    const auto function = owner && owner->macro.empty() ? owner->name : "";
    const Stage stage = function == "SetUp"                 ? Stage::SetUp
                        : function.starts_with("SetUpTest") ? Stage::SetUpClass
                                                            : Stage::Body;
    const char* name = skip.macro.starts_with("GTEST_SKIP") ? "gtest-skip" : "gtest-macro";
    SiteKind kind(name, {Call});
    if (stage != Stage::Body)
        kind = kind.with(CoversClass);
    if (!skip.onlySkips)
        kind = kind.with(MayDoMore);
    return {
        kind, skip.location, {Effect::Skip, stage, conditionOf(skip.isConditional), skip.reason}};
}

SkipSite siteOf(const Disabling& disabling)
{
    constexpr const char* name = "gtest-disabled";
    return {disabling.scope == Disabling::Scope::Test ? SiteKind(name)
                                                      : SiteKind(name, {SiteTrait::CoversClass}),
            disabling.location,
            {Effect::Skip, Stage::Collection, conditionOf(disabling.isConditional),
             ReasonPattern(disabledReason)}};
}

Ledger scanFiles(const SourceTrees& trees, std::size_t tree, const std::vector<std::string>& paths,
                 const std::stop_token& stop)
{
    CppProject project(trees);
    Ledger ledger;
    for (const std::string& path : paths) {
        throwIfStopped(stop);
        SkipLists lists;
        if (const auto file = isFilterFile(path) ? project.read(tree, path) : nullptr)
            readFilterList(file, lists);
        for (const SkipList& list : lists.lists) {
            for (const ListEntry& entry : list.entries)
                ledger.sites.push_back({entry.site, entry.name, "", std::nullopt, entry.note});
        }
        std::ranges::move(lists.faults, std::back_inserter(ledger.faults));
        auto* unit = isCppTestFile(path) ? project.load(tree, path) : nullptr;
        if (unit && (unit->maySkip() || contains(unit->file->text, "DISABLE"))) {
            addDisablings(unit->outline(), ledger);
            addSkips(unit->outline(), ledger);
        }
    }
    ledger.warnings = project.warnings();
    return ledger;
}

AnchorFile anchorsIn(std::string_view source)
{
    // The headers of that revision are not at hand, so any macro that is named so may skip.
    SkipMacros macros = builtInSkipMacros();
    for (const auto word : wordsIn(source)) {
        if ((contains(word, "SKIP") || contains(word, "REQUIRE")) && !isTestMacro(word))
            macros.try_emplace(std::string(word));
    }
    const auto outline =
        outlineOf(std::make_shared<SourceFile>(SourceFile{"", std::string(source)}), macros);
    AnchorFile file;
    const auto add = [&](const Location& site, std::string_view head) -> Anchor& {
        Anchor& anchor = file.anchors.emplace_back(Anchor{site.begin, site.end});
        anchor.head = anchor.meaning = head;
        if (const Definition* owner = outline.definitionAround(site.begin)) {
            anchor.container = owner->owner;
            anchor.owner = owner->name;
            anchor.ownerBegin = owner->location.begin;
            anchor.ownerEnd = owner->location.end;
        }
        return anchor;
    };
    for (const Disabling& one : outline.disablings) {
        Anchor& anchor = add(one.location, disabledPrefix);
        anchor.container = one.suite;
        anchor.owner = one.name;
        file.owners.emplace(one.suite, one.name);
    }
    for (const SkipStatement& skip : outline.skips) {
        Anchor& anchor = add(skip.location, skip.macro);
        const auto text = skip.location.text();
        anchor.meaning =
            joined(wordsIn(text.substr(0, std::min(text.find("<<"), text.find('"')))), " ");
        anchor.reason = skip.reason.text();
        anchor.guard = joined(split(skip.guard, " \t\r\n"), "");
        if (!skip.guard.empty())
            anchor.guardText = source.substr(
                static_cast<std::size_t>(skip.guard.data() - outline.file->text.data()),
                skip.guard.size());
    }
    for (const auto* definitions : {&outline.tests, &outline.functions}) {
        for (const Definition& one : *definitions)
            file.owners.emplace(one.owner, one.name);
    }
    std::ranges::stable_sort(file.anchors, {}, &Anchor::begin);
    return file;
}

} // namespace crosshatch::googletest
