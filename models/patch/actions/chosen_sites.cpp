#include "models/patch/actions/chosen_sites.h"

#include "models/domain/text.h"
#include "models/patch/actions/reach.h"
#include "models/suite/first_answer.h"
#include "models/suite/skip_conventions.h"
#include "models/suite/source_reader.h"

#include <algorithm>

namespace crosshatch {
namespace {

bool isSeenToAct(const Trace& trace, const SkipSite* site)
{
    return std::ranges::any_of(
        trace.recorded, [&](const RecordedSite& one) { return one.site == site && one.isSure; });
}

/// Neither its condition nor the reported reason shows that it acted.
bool isOnlyPossible(const SkipSite* site, const Trace& trace, const std::vector<Cause>& causes)
{
    const auto isSure = [&](const ApplicableSite& one) {
        return one.site == site && one.applies == Truth::Yes;
    };
    const auto isBorneOut = [&](const Cause& cause) {
        return cause.site.location == site->location && cause.confidence != Confidence::Possible;
    };
    // Which list a job was given is not known, but only one that names the test can leave it out.
    const bool isOnlyEntry = causes.empty() && trace.listed.size() == 1 && isListEntry(trace, site);
    return !isOnlyEntry && std::ranges::none_of(sitesOf(trace), isSure)
           && std::ranges::none_of(causes, isBorneOut);
}

/// It disables a test by its name, which a runner can be told to ignore as it can a list.
bool isInName(const SkipSite& site)
{
    return site.gate.stage == Stage::Collection && otherLanguageOf(site.location.file->path);
}

/// The sites that the result shows to be needless.
std::vector<const SkipSite*> staleSites(const Trace& trace, Outcome outcome,
                                        std::string_view message)
{
    // A test with a marker still runs, and its skip says how that went.
    const bool passedUnderMarker =
        outcome == Outcome::Skip
        && firstAnswerOf<&Dialect::skips, &SkipConventions::saysMarkedTestPassed>(message);
    std::vector<const SkipSite*> sure;
    std::vector<const SkipSite*> possible;
    for (const auto& [site, applies] : sitesOf(trace)) {
        const Effect effect = site->gate.effect;
        const bool expectsFailure = effect == Effect::XFail || effect == Effect::SwallowedFailure;
        if ((outcome == Outcome::XPass && expectsFailure)
            || (passedUnderMarker && site->location.file->text.empty()))
            (applies == Truth::Yes || isSeenToAct(trace, site) ? sure : possible).push_back(site);
        else if (outcome == Outcome::Pass && applies == Truth::Yes && !expectsFailure
                 && (isListEntry(trace, site) || isInName(*site))
                 && site->location.file->inRepository)
            sure.push_back(site);
    }
    return sure.empty() && possible.size() == 1 ? possible : sure;
}

/// The site that is responsible for a result, with those that say the same.
std::vector<const SkipSite*> responsibleSites(const Trace& trace, Outcome outcome,
                                              const std::vector<Cause>& causes)
{
    const auto all = sitesOf(trace);
    std::vector<const SkipSite*> found;
    for (const auto& [site, applies] : all) {
        const Effect effect = site->gate.effect;
        const bool isFirstCause =
            !causes.empty() && duplicateKey(*site) == duplicateKey(causes.front().site);
        const bool isListed =
            isListEntry(trace, site)
            && (outcome == Outcome::Absent ? effect == Effect::Omit
                                           : hasCause(outcome) && (!trace.test || causes.empty()));
        if (isFirstCause || isListed || (outcome == Outcome::XFail && isSeenToAct(trace, site))
            || (outcome == Outcome::XFail && effect == Effect::XFail && applies == Truth::Yes))
            found.push_back(site);
    }
    return found;
}

void addSitesOfCell(PatchContext& context, CellAddress at, std::map<SiteKey, ChosenSite>& chosen)
{
    const Outcome outcome = context.matrix.after(at).outcome;
    const auto message = context.matrix.message(at);
    const bool isSync = context.order.action == PatchAction::Sync;
    const bool staleOnly = context.wantsOnlyStale();
    const bool isWanted = staleOnly ? outcome == Outcome::XPass : hasCause(outcome);
    const StoredCell cell{&context.matrix, at};
    // Only a list or a name can be behind any other result.
    if ((staleOnly && outcome == Outcome::Absent) || isRed(outcome)
        || (!isWanted
            && (isSync
                || (context.index->lists(context.stop).lists.empty()
                    && !otherLanguageOf(cell.names().first.file)))))
        return;
    const Trace trace = traceRecordedCell(*context.index, context.matrix, at, context.stop);
    const auto causes =
        hasCause(outcome) ? explainTrace(trace, outcome, message).causes : std::vector<Cause>();
    auto sites = staleSites(trace, outcome, message);
    if (sites.empty() && !staleOnly)
        sites = responsibleSites(trace, outcome, causes);
    if (isSync)
        std::erase_if(
            sites, [](const SkipSite* site) { return !site->kind.is(SiteTrait::InOperatorSet); });
    if (sites.empty() && (!isWanted || isSync))
        return;

    context.wanted.try_emplace(at);
    // Such a site is never removed, and lifting it lifts the other marks too.
    const bool areAllMarks = std::ranges::all_of(causes, isOwnMark, &Cause::site);
    std::erase_if(sites, [&](const SkipSite* site) {
        return isOnlyPossible(site, trace, causes)
               && !(areAllMarks && site->kind.is(SiteTrait::MayDoMore) && isOwnMark(*site));
    });
    if (sites.empty() && !causes.empty() && causes.front().confidence == Confidence::Possible)
        context.warn(at, "left out: " + causes.front().site.location.place()
                             + " is only a possible cause; if it is the one, name it with --site");
    else if (sites.empty())
        context.warn(at, "left out: "
                             + (trace.test ? "its entry was not found; it may lie in an installed "
                                             "package, which --source can show"
                                           : trace.failure));
    else if (std::ranges::none_of(
                 sites, [](const SkipSite* site) { return site->location.file->inRepository; }))
        context.warn(at, "left out: its entry at " + sites.front()->location.place()
                             + " is outside the repository");
    for (const SkipSite* site : sites) {
        if (site->location.file->inRepository)
            chosen.try_emplace(SiteKey(site->location), ChosenSite{*site})
                .first->second.cells.insert(at);
    }
}

void addNamedSites(PatchContext& context, std::map<SiteKey, ChosenSite>& chosen)
{
    std::set<std::string> paths;
    for (const SitePlace& place : context.order.sites) {
        if (context.trees.front()->read(place.path))
            paths.insert(place.path);
    }
    const Ledger ledger =
        paths.empty()
            ? Ledger()
            : sourceReader().scan(context.trees, 0, {paths.begin(), paths.end()}, context.stop);
    std::multimap<std::pair<std::string_view, std::uint32_t>, const DeclaredSite*> byLine;
    for (const DeclaredSite& site : ledger.sites) {
        // A marker is an empty file, which has no line.
        if (const Location& at = site.location; at.file->inRepository)
            byLine.insert({{at.file->path, at.file->text.empty() ? 0 : at.line}, &site});
    }
    for (const SitePlace& place : context.order.sites) {
        bool isFound = false;
        for (const std::uint32_t line : {place.line, 0U}) {
            for (auto [one, last] = byLine.equal_range({place.path, line}); one != last; ++one) {
                const DeclaredSite& site = *one->second;
                if (place.offset && site.location.begin != *place.offset)
                    continue;
                chosen.try_emplace(SiteKey(site.location), ChosenSite{site})
                    .first->second.goesWhole = true;
                isFound = true;
            }
        }
        if (!isFound) {
            ++context.sitesLeftOut;
            context.warnings.push_back({place.path + ":" + std::to_string(place.line),
                                        "left out: no skip site of the repository starts there"});
        }
    }
}

} // namespace

std::string duplicateKey(const SkipSite& site)
{
    // Two equal statements of one test are under different conditions.
    if (otherLanguageOf(site.location.file->path))
        return site.location.file->path + "@" + std::to_string(site.location.begin);
    auto text = site.location.text();
    if (site.location.file->path.ends_with(".json"))
        text = text.substr(0, text.find(")\""));
    return site.location.file->path + std::string(site.kind.name)
           + joined(split(replaced(text, '\'', '"'), " \t\r\n,"), "");
}

std::map<SiteKey, ChosenSite> chooseSites(PatchContext& context)
{
    std::map<SiteKey, ChosenSite> chosen;
    for (const CellAddress at : std::set(context.order.cells.begin(), context.order.cells.end()))
        addSitesOfCell(context, at, chosen);
    if (context.order.action == PatchAction::Unskip)
        addNamedSites(context, chosen);
    for (auto& [key, one] : chosen)
        one.sharing = whyShared(context, one);
    std::erase_if(chosen, [&](const auto& entry) {
        const bool stays = !entry.second.sharing.empty() && !maySpareByName(context, entry.second);
        if (stays)
            leaveOutShared(context, entry.second);
        return stays;
    });
    return chosen;
}

} // namespace crosshatch
