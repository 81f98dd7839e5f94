#include "app/cli/chosen_cells.h"
#include "app/cli/commands.h"
#include "app/cli/site_fields.h"
#include "app/usecases/results/stored_evidence.h"
#include "app/usecases/results/stored_runs.h"
#include "app/usecases/sources/ledger.h"
#include "models/domain/text.h"
#include "models/suite/gate_devices.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <ostream>

namespace crosshatch {
namespace {

struct SkipsSettings {
    LedgerScope scope;
    bool noHistory = false;
    bool plainBlame = false;
    std::string order = "place";
    std::vector<std::string> kinds;
    std::string words;
};

/// The ledger with what was asked of it. Origins and reaches are empty if they were not.
struct LedgerListing {
    Ledger ledger;
    std::vector<Origin> origins;
    std::vector<SiteReach> reaches;
    SiteEvidence evidence;
};

/// Takes the lines off paths such as "a.py:12", and returns the test of being at one of them.
auto takeLines(std::vector<std::string>& paths)
{
    std::multimap<std::string, std::string> lines;
    for (std::string& path : paths) {
        const std::string line(afterLast(path, ':'));
        if (line.empty() || line == path || !std::ranges::all_of(line, isDigit))
            continue;
        path.resize(path.size() - line.size() - 1);
        lines.emplace(std::filesystem::path(path).lexically_normal().string(), line);
    }
    return [lines](const Location& site) {
        const auto [first, end] = lines.equal_range(site.file->path);
        return first == end || std::any_of(first, end, [&](const auto& one) {
                   const auto line = std::strtoul(one.second.c_str(), nullptr, 10);
                   return site.line <= line && line <= site.lastLine;
               });
    };
}

bool isWanted(const DeclaredSite& site, const SkipsSettings& settings, const Options& options)
{
    const auto isKind = [&](const std::string& kind) {
        return kind == site.kind.name || kind == nameOf(site.gate.effect);
    };
    const auto actsOn = [&](const std::string& device) { return mayActOn(site.gate, device); };
    const auto isSaid = [&](std::string_view word) {
        const auto part = lowered(word);
        return containsCaseBlind(site.target, part) || containsCaseBlind(site.reason(), part)
               || containsCaseBlind(site.location.file->path, part);
    };
    return (settings.kinds.empty() || std::ranges::any_of(settings.kinds, isKind))
           && (options.devices.empty() || std::ranges::any_of(options.devices, actsOn))
           && std::ranges::all_of(split(settings.words, " "), isSaid);
}

std::vector<std::size_t> listingOrder(const LedgerListing& listing, const std::string& order)
{
    std::vector<std::size_t> indices(listing.ledger.sites.size());
    std::iota(indices.begin(), indices.end(), 0);
    const auto sortBy = [&](auto key) { std::ranges::stable_sort(indices, {}, key); };
    if (order == "kind")
        sortBy([&](std::size_t at) { return listing.ledger.sites[at].kind; });
    else if (order == "reach")
        sortBy([&](std::size_t at) { return -std::ssize(listing.reaches[at].covered); });
    else if (order == "author")
        sortBy([&](std::size_t at) { return std::string_view(listing.origins[at].commit.author); });
    else if (order == "age")
        sortBy([&](std::size_t at) {
            const CommitInfo& commit = listing.origins[at].commit;
            return std::pair(commit.id.empty(), commit.authoredAt);
        });
    return indices;
}

Table::Row listingHeader(Format format, const LedgerListing& listing, bool withHistory)
{
    if (format == Format::Csv)
        return {"file",  "line",   "kind",   "effect", "devices", "target", "reason",
                "reach", "commit", "origin", "author", "date",    "modes"};
    Table::Row header{"site", "kind", "where", "target"};
    if (!listing.reaches.empty())
        header.emplace_back("reach");
    if (withHistory)
        header.emplace_back("introduced");
    header.emplace_back("reason");
    return header;
}

void writeListed(const LedgerListing& listing, std::size_t at, Format format,
                 const Sources& sources, Table& table, std::ostream& out)
{
    static const Origin notAsked;
    const DeclaredSite& site = listing.ledger.sites[at];
    const Origin& origin = listing.origins.empty() ? notAsked : listing.origins[at];
    const SiteReach* reach = listing.reaches.empty() ? nullptr : &listing.reaches[at];
    const auto covered = reach ? std::to_string(reach->covered.size()) : "";
    const auto modes = modesOf(site.gate);
    if (format == Format::JsonLines) {
        JsonObject json = siteAsJson(site);
        json.add("effect", nameOf(site.gate.effect))
            .add("devices", devicesOf(site.gate))
            .addOrNull("modes", joined(modes, ", "))
            .add("target", site.target);
        json.addOrNull("reason", site.reason())
            .add("links", linksAsJson(sources.linksOf(site.location)));
        if (site.upstream)
            json.add("upstream", site.upstream->place());
        if (reach)
            json.add("reach", reach->covered.size()).add("responsible", reach->responsible.size());
        json.addOrNull("trial", listing.evidence.of(site.location));
        addOrigin(json, origin);
        out << json.text() << '\n';
    } else if (format == Format::Csv) {
        Table::Row row{site.location.file->path,
                       std::to_string(site.location.line),
                       std::string(site.kind.name),
                       std::string(nameOf(site.gate.effect)),
                       devicesOf(site.gate),
                       site.target,
                       site.reason(),
                       covered};
        std::ranges::move(originAsFields(origin), std::back_inserter(row));
        row.push_back(joined(modes, ", "));
        table.add(std::move(row));
    } else {
        Table::Row row{site.location.place(),
                       std::string(site.kind.name) + " " + std::string(nameOf(site.gate.effect)),
                       withModes(devicesOf(site.gate), modes), site.target};
        if (reach)
            row.push_back(covered);
        if (!listing.origins.empty())
            row.push_back(originForPeople(origin));
        row.push_back(listing.evidence.after(site.reason(), site.location));
        table.add(std::move(row));
    }
}

void skipsCommand(const SkipsSettings& settings, const Options& options, const Console& console)
{
    if (settings.order == "reach" && options.run.empty())
        throw Error("--sort reach needs --run");
    if ((settings.order == "age" || settings.order == "author") && settings.noHistory)
        throw Error("--sort " + settings.order + " needs the history that --no-history leaves out");
    if (settings.plainBlame && settings.noHistory)
        throw Error("--blame needs the history that --no-history leaves out");
    const MatrixPtr matrix =
        options.run.empty() ? nullptr : loadMatrix(storeOf(options), "", options.run);
    SourceOptions where = options.sources;
    where.mayLackGit = settings.noHistory;
    const auto owner = std::make_shared<Sources>(where, matrix.get());
    console.leaveToExit(owner);
    Sources& sources = *owner;

    LedgerScope scope = settings.scope;
    const auto isAtLine = takeLines(scope.paths);
    LedgerListing listing{readLedger(sources, scope, matrix.get())};
    listing.evidence = loadSiteEvidence(options.store, listing.ledger.warnings);
    auto& sites = listing.ledger.sites;
    std::erase_if(sites, [&](const DeclaredSite& site) {
        return !isAtLine(site.location) || !isWanted(site, settings, options);
    });
    if (matrix)
        listing.reaches = reachOfSites(listing.ledger, sources, *matrix);
    if (settings.plainBlame)
        listing.origins = blameOf(sources, listing.ledger);
    else if (!settings.noHistory)
        listing.origins = originsOf(sources, listing.ledger);

    Table table(options.format, console.out,
                listingHeader(options.format, listing, !listing.origins.empty()));
    for (const std::size_t at : listingOrder(listing, settings.order))
        writeListed(listing, at, options.format, sources, table, console.out);
    table.finish();
    console.warn(sources.takeWarnings(listing.ledger.warnings));
}

} // namespace

void declareSkipsCommand(const Command& program)
{
    auto& settings = program.settings<SkipsSettings>();
    const Command skips =
        program.add("skips", "List every skip and expected failure in the sources",
                    std::bind_front(skipsCommand, std::cref(settings)));
    skips.list("PATH", settings.scope.paths,
               "Only these folders, files or FILE:LINE of the repository", "");
    skips.addSources().required();
    skips.addFormat();
    skips.addDevices();
    skips.text("--filter", settings.words,
               "Only sites whose file, target or reason has these words", "WORDS");
    skips.list("--kind", settings.kinds, "Only sites of these kinds or effects", "KIND,...")
        .commaSeparated();
    skips.text("--run", program.options().run, "Count the cells that each site covers in this run",
               "RUN");
    skips.text("--sort", settings.order, "The order of the sites", "ORDER")
        .oneOf({"place", "kind", "age", "author", "reach"});
    skips.flag("--no-history", settings.noHistory,
               "Do not look for the commits that introduced them");
    skips.flag("--blame", settings.plainBlame,
               "Give the last commit to touch each site's line instead, as git blame does");
    skips.flag("--with-sources", settings.scope.withSourceFolders,
               "Also list the sites under --source");
}

} // namespace crosshatch
