#include "models/review/change_side.h"

#include "models/domain/text.h"
#include "models/suite/plain_code.h"
#include "models/suite/test_identity.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// A helper that more files use is said to be shared, rather than parse them all.
constexpr std::size_t mostUsersRead = 12;

} // namespace

std::string labelOf(const TestPlace& place)
{
    return place.className + (place.className.empty() ? "" : ".") + place.function;
}

ChangeSide::ChangeSide(Revision& revision, const Ledger& ledger, AnchorReader readAnchors,
                       std::stop_token stop)
    : m_revision(revision),
      m_ledger(ledger),
      m_readAnchors(std::move(readAnchors)),
      m_stop(std::move(stop))
{
}

const AnchorFile& ChangeSide::anchorsIn(const std::string& path)
{
    const auto [known, isNew] = m_files.try_emplace(path);
    if (isNew) {
        throwIfStopped(m_stop);
        known->second.text = m_revision.tree().read(path).value_or("");
        known->second.anchors = m_readAnchors(path, known->second.text);
    }
    return known->second.anchors;
}

Anchor ChangeSide::anchorOf(const DeclaredSite& site)
{
    const Location& at = site.location;
    const auto& anchors = anchorsIn(at.file->path).anchors;
    const auto next = std::ranges::upper_bound(anchors, at.begin, {}, &Anchor::begin);
    // Anchors nest, and one that holds the site starts shortly before it.
    constexpr std::ptrdiff_t farthest = 16;
    const Anchor* best = nullptr;
    for (auto one = next - std::min(next - anchors.begin(), farthest); one != next; ++one) {
        if (one->end >= at.end && (!best || one->end - one->begin < best->end - best->begin))
            best = &*one;
    }
    Anchor anchor = best ? *best : Anchor{.isEntry = !site.kind.is(SiteTrait::Decorates)};
    if (!best || best->begin != at.begin)
        anchor.meaning = at.text().empty() ? at.file->path : plainCode(at.text());
    return anchor;
}

bool ChangeSide::defines(const std::string& path, const Anchor& anchor)
{
    return anchorsIn(path).owners.contains({anchor.container, anchor.owner});
}

std::vector<TestPlace> ChangeSide::testsIn(const std::string& path)
{
    std::vector<TestPlace> places;
    for (const auto& [container, owner] : anchorsIn(path).owners) {
        if (owner.starts_with("test") && isOneWord(owner))
            places.push_back({path, container, owner});
    }
    return places;
}

std::map<std::string, std::string> ChangeSide::aliasesIn(const std::string& path)
{
    anchorsIn(path);
    std::map<std::string, std::string> aliases;
    std::string* statement = nullptr;
    for (const auto line : split(m_files[path].text, "\r\n")) {
        if (!isSpace(line.front()) && !line.starts_with(')')) {
            const auto name = trimmed(line.substr(0, line.find('=')));
            statement =
                contains(line, "=") && isOneWord(name) ? &aliases[std::string(name)] : nullptr;
        }
        if (statement)
            *statement += plainCode(line);
    }
    std::erase_if(aliases, [](const auto& alias) {
        return !containsCaseBlind(alias.second, "skip") && !contains(alias.second, "xfail");
    });
    return aliases;
}

const ChangeSide::TestsBySite& ChangeSide::testsBySiteIn(const std::string& path)
{
    const auto [known, isNew] = m_reach.try_emplace(path);
    if (!isNew)
        return known->second;
    // A class may have only tests that it inherits.
    std::set<std::string> classes{""};
    for (const auto& [container, owner] : anchorsIn(path).owners)
        classes.insert(container.empty() && contains(owner, "Test") ? owner : container);
    for (const std::string& className : classes) {
        const auto testClass = m_revision.classAt(path, className, m_stop);
        if (!testClass)
            continue;
        for (const TestFunction& function : testClass->functions) {
            const auto label = labelOf({path, className, function.name});
            const auto add = [&, &reach = known->second](const SkipSites& sites) {
                for (const SkipSite& site : sites)
                    reach[SiteKey(site.location)].insert(label);
            };
            add(testClass->sites);
            add(function.sites);
            for (const auto& [name, entries] : function.opEntries)
                add(entries.sites);
            for (const auto* all : {&function.parametrizers, &function.pytestParametrizers}) {
                for (const Parametrizer& parametrizer : *all) {
                    for (const Choice& choice : parametrizer.choices)
                        add(choice.sites);
                }
            }
        }
    }
    return known->second;
}

std::vector<std::string> ChangeSide::testFilesUsing(const std::string& path, std::string_view name)
{
    if (!m_testFiles) {
        auto& files = m_testFiles.emplace();
        for (const std::string& file : m_revision.tree().pythonFiles()) {
            throwIfStopped(m_stop);
            if (auto text = m_revision.tree().read(file); text && contains(*text, "def test"))
                files[file] = std::move(*text);
        }
    }
    const auto module = beforeLast(afterLast(path, '/'), '.');
    const auto folder = std::string(beforeLast(path, '/'));
    std::vector<std::string> users;
    for (const auto& [file, text] : *m_testFiles) {
        // pytest hands out the fixtures of a conftest.py with no import.
        if (file != path
            && (module == "conftest" ? file.starts_with(folder) : contains(text, module))
            && contains(text, name))
            users.push_back(file);
        if (users.size() > mostUsersRead)
            return {};
    }
    return users;
}

std::vector<std::string> ChangeSide::testsReaching(const Location& site, const Anchor& anchor)
{
    std::set<std::string> tests;
    const auto addFrom = [&](const std::string& path) {
        const auto& reach = testsBySiteIn(path);
        if (const auto found = reach.find(SiteKey(site)); found != reach.end())
            tests.insert(found->second.begin(), found->second.end());
    };
    addFrom(site.file->path);
    const auto name = anchor.container.empty() ? anchor.owner.substr(0, anchor.owner.find('/'))
                                               : anchor.container;
    if (tests.empty() && !name.empty())
        std::ranges::for_each(testFilesUsing(site.file->path, name), addFrom);
    return {tests.begin(), tests.end()};
}

} // namespace crosshatch
