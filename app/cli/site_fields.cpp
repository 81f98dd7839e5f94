#include "app/cli/site_fields.h"

#include "models/domain/clock.h"

namespace crosshatch {
namespace {

/// Null unless it is certain: "at or before" a commit is not "in" it.
const CommitInfo* introducingCommit(const Origin& origin)
{
    return origin.certainty == Origin::Certainty::Exact ? &origin.commit : nullptr;
}

} // namespace

JsonObject siteAsJson(const SkipSite& site)
{
    JsonObject json;
    json.add("file", site.location.file->path).add("line", site.location.line);
    return json.add("kind", site.kind.name);
}

void addOrigin(JsonObject& json, const Origin& origin)
{
    static const CommitInfo none;
    const CommitInfo* known = introducingCommit(origin);
    const CommitInfo& commit = known ? *known : none;
    json.addOrNull("commit", commit.id).add("origin", nameOf(origin.certainty));
    json.addOrNull("author", commit.author).addOrNull("date", known ? commit.date() : "");
    json.addOrNull("subject", commit.subject)
        .addOrNull("at_or_before", known ? "" : origin.commit.id);
    if (known)
        json.add("age_days", static_cast<std::uint64_t>(commit.ageInDays(secondsNow())));
    else
        json.addOrNull("age_days", "");
    std::vector<JsonObject> changes;
    for (const auto& [changedIn, before, after] : origin.scopeChanges)
        changes.emplace_back()
            .addOrNull("commit", changedIn.id)
            .add("before", before)
            .add("after", after);
    json.add("commit_links", linksAsJson(commit.links)).add("scope_changes", changes);
}

std::vector<JsonObject> linksAsJson(const std::vector<Link>& links)
{
    std::vector<JsonObject> objects;
    for (const auto& [kind, label, url] : links) {
        objects.emplace_back()
            .add("kind", kind == Link::Kind::Issue ? "issue" : "pull-request")
            .add("label", label)
            .addOrNull("url", url);
    }
    return objects;
}

std::string originForPeople(const Origin& origin)
{
    const CommitInfo& commit = origin.commit;
    switch (origin.certainty) {
    case Origin::Certainty::NoHistory:
        return "no history";
    case Origin::Certainty::NotCommitted:
        return "not committed yet";
    case Origin::Certainty::AtOrBefore:
        return "at or before " + commit.id.substr(0, 10) + " " + commit.date();
    case Origin::Certainty::Exact:
        break;
    }
    return commit.id.substr(0, 10) + " " + commit.date() + " " + commit.author;
}

std::vector<std::string> originAsFields(const Origin& origin)
{
    const CommitInfo* commit = introducingCommit(origin);
    if (!commit)
        return {"", nameOf(origin.certainty), "", ""};
    return {commit->id, nameOf(origin.certainty), commit->author, commit->date()};
}

} // namespace crosshatch
