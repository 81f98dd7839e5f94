#include "importers/results/junit/recorded_properties.h"

#include "importers/results/json/json.h"
#include "importers/results/reports/limits.h"
#include "importers/results/reports/python_names.h"
#include "importers/results/text/text_stream.h"
#include "models/domain/attempt.h"
#include "models/domain/text.h"
#include "models/domain/utf8.h"
#include "models/suite/test_identity.h"

#include <algorithm>

namespace crosshatch {
namespace {

constexpr std::int64_t knownRecordingVersion = 1;

std::string recordedText(std::string_view text, std::size_t mostBytes = longestRecordedWord)
{
    return scrubbed(capped(text, mostBytes));
}

bool isRecordedWord(std::string_view text)
{
    return !text.empty() && text.size() <= longestRecordedWord
           && isOneWord(replaced(text, '-', '_'));
}

std::vector<Json> firstItems(const Json& list, std::size_t most)
{
    auto items = list.items();
    items.resize(std::min(items.size(), most));
    return items;
}

std::map<std::string, std::string> recordedMap(const Json& object)
{
    std::map<std::string, std::string> map;
    for (const auto& [key, value] : object.members()) {
        if (map.size() < mostRecordedItems)
            map[recordedText(key)] = recordedText(value.text());
    }
    return map;
}

Outcome recordedOutcome(const Json& entry)
{
    const auto outcome = fromName<Outcome>(outcomeNames, entry["outcome"].text());
    return outcome && outcome != Outcome::Flaky ? *outcome : Outcome::Absent;
}

std::string parametersIn(const Json& entry)
{
    std::vector<std::string> parameters;
    for (const auto& [name, value] : recordedMap(entry["params"]))
        parameters.emplace_back(name).append("=").append(value);
    return recordedText(joined(parameters, ", "), longestMessage);
}

std::string subtestsIn(const Json& entry)
{
    std::vector<std::string> counts;
    for (const Outcome outcome : reportedOutcomes) {
        if (const auto count = entry["subtest_counts"][nameOf(outcome)].number(); count > 0)
            counts.push_back(std::to_string(count).append(" ").append(nameOf(outcome)));
    }
    std::string text = joined(counts, ", ");
    for (const Json& subtest : firstItems(entry["subtests"], mostRecordedItems)) {
        text.append("\n").append(nameOf(recordedOutcome(subtest)));
        text.append(" ").append(recordedText(subtest["name"].text()));
        for (const Json& cause : firstItems(subtest["causes"], 1)) {
            for (const Json& place : firstItems(cause["at"], 1))
                text.append(" at ").append(recordedText(place.text()));
        }
    }
    return text;
}

/// A suite may cut the module off each class name once the report is written.
bool isSameClass(std::string_view recorded, std::string_view reported)
{
    return recorded == reported
           || (recorded.ends_with(reported) && !reported.empty()
               && recorded[recorded.size() - reported.size() - 1] == '.');
}

} // namespace

void RecordedCase::correct(CaseResult& result) const
{
    if (result.retried.empty()) {
        for (const auto& [failure, said] : failedTries)
            result.retried.push_back({failure, said});
    }
    Outcome& reported = result.last.outcome;
    if (outcome == Outcome::Absent && !failedTries.empty() && reported == Outcome::Pass) {
        result.last = std::move(result.retried.back());
        result.retried.pop_back();
        result.isRetried = true;
        return;
    }
    // Nothing recorded makes a failure green, and only a skipped subtest hides a pass.
    const bool isBelieved = isRed(reported)            ? outcome == Outcome::XPass
                            : outcome == Outcome::Pass ? facts.subtests != 0
                                                       : outcome != Outcome::Absent;
    if (isBelieved && outcome != reported) {
        reported = outcome;
        if (!message.empty() || outcome == Outcome::Pass)
            result.last.message = message;
    }
}

void RecordedProperties::add(std::string_view name, std::string_view value)
{
    if (m_hasGivenUp)
        return;
    name.remove_prefix(std::min(name.size(), recorderPrefix.size()));
    const auto json = Json::parse(value);
    if (json && name == "run")
        return addRun(*json);
    if (!json || !json->isList() || !m_draft)
        return giveUp("the recorder's property \"" + recordedText(name) + "\" is damaged");
    for (const Json& item : json->items()) {
        if (name == "cases") {
            addCase(item);
        } else if (name == "deselected" || name == "unfinished") {
            addOmitted(item, name == "deselected" ? Omission::Deselected : Omission::Unfinished);
        } else if (name == "files" && parseRecordedPlace(item["path"].string() + ":1")) {
            const auto digest = recordedText(item["crc"].text());
            // Joined reports may have run two versions of one file, and then neither is believed.
            auto& known =
                m_draft->recording.digests.emplace(item["path"].text(), digest).first->second;
            known = known == digest ? digest : "";
        }
    }
}

void RecordedProperties::addRun(const Json& run)
{
    const auto version = run["version"].number();
    if (version > knownRecordingVersion)
        return giveUp("a newer recorder wrote it (format " + std::to_string(version) + ")");
    if (version < 1)
        return giveUp("the recorder's property \"run\" is damaged");
    if (!m_draft)
        m_draft.emplace();
    const auto commit = run["commit"].text();
    const bool isCommit = (commit.size() == 40 || commit.size() == 64)
                          && commit.find_first_not_of("0123456789abcdef") == commit.npos;
    const auto accelerator = run["accelerator"].text();
    m_draft->recording.run = {
        .commit = std::string(isCommit ? commit : ""),
        .isDirty = run["dirty"].isTrue(),
        .accelerator = isRecordedWord(accelerator) ? lowered(accelerator) : "",
        .model = recordedText(run["model"].text()),
        .system = recordedText(run["system"].text()),
        .versions = recordedMap(run["versions"]),
        .flags = recordedMap(run["flags"]),
    };
}

void RecordedProperties::addCase(const Json& entry)
{
    StringTable& texts = m_draft->recording.texts;
    const auto definition = entry["def"].text();
    RecordedCase recorded{
        .className = entry["class"].string(),
        .outcome = recordedOutcome(entry),
        .message = recordedText(entry["message"].text(), longestMessage),
        .facts = {.definition = texts.intern(parseRecordedPlace(definition) ? definition : ""),
                  .device = texts.intern(recordedText(entry["device"].text())),
                  .parameters = texts.intern(parametersIn(entry)),
                  .subtests = texts.intern(subtestsIn(entry)),
                  .causes = texts.intern(causesOf(entry))},
    };
    for (const Json& failed : firstItems(entry["retried"], mostRecordedItems)) {
        const Outcome outcome = recordedOutcome(failed);
        recorded.failedTries.emplace_back(invitesRetry(outcome) ? outcome : Outcome::Fail,
                                          recordedText(failed["message"].text(), longestMessage));
    }
    m_waiting[entry["name"].string()].push_back(std::move(recorded));
}

std::string RecordedProperties::causesOf(const Json& entry)
{
    std::vector<RecordedCause> causes;
    for (const Json& one : firstItems(entry["causes"], mostRecordedCauses)) {
        RecordedCause cause{one["kind"].text(), !one.has("sure") || one["sure"].isTrue()};
        bool isSound = isRecordedWord(cause.kind);
        for (const Json& text : firstItems(one["at"], mostRecordedPlaces)) {
            const auto place = parseRecordedPlace(text.text());
            isSound = isSound && place;
            cause.places.push_back(place.value_or(RecordedPlace()));
        }
        // The next must not take the place of the responsible one.
        if (!isSound || cause.places.empty()) {
            m_hasBadPlace = true;
            break;
        }
        causes.push_back(std::move(cause));
    }
    return packCauses(causes);
}

void RecordedProperties::addOmitted(const Json& group, Omission omission)
{
    for (const Json& name : group["names"].items())
        m_omitted[{group["class"].string(), name.string()}] = omission;
}

void RecordedProperties::giveUp(const std::string& why)
{
    m_warnings.push_back(why + ", so recorded facts are left out");
    m_hasGivenUp = true;
    m_waiting.clear();
}

std::optional<RecordedCase> RecordedProperties::take(std::string_view className,
                                                     std::string_view name)
{
    const auto namesakes = m_waiting.empty() ? m_waiting.end() : m_waiting.find(std::string(name));
    if (namesakes == m_waiting.end())
        return std::nullopt;
    auto& cases = namesakes->second;
    const auto found = std::ranges::find_if(
        cases, [&](const RecordedCase& one) { return isSameClass(one.className, className); });
    if (found == cases.end())
        return std::nullopt;
    RecordedCase recorded = std::move(*found);
    cases.erase(found);
    m_omitted.erase({recorded.className, std::string(name)});
    if (cases.empty())
        m_waiting.erase(namesakes);
    return recorded;
}

void RecordedProperties::noteRecord(std::size_t record, const RecordedCase& recorded)
{
    m_draft->tests.emplace_back(record, recorded.facts);
}

void RecordedProperties::finish(Report& report)
{
    if (!m_draft)
        return;
    std::size_t unfinished = 0;
    for (const auto& [test, omission] : m_omitted) {
        const auto [file, className] = splitPythonClassName(test.first, "");
        m_draft->recording.omitted.emplace_back(recordedKey(rowFile(file), className, test.second),
                                                omission);
        unfinished += omission == Omission::Unfinished ? 1 : 0;
    }
    if (unfinished > 0)
        m_warnings.push_back("pytest ended early, and " + counted(unfinished, "test")
                             + " never finished");
    if (m_hasBadPlace)
        m_warnings.emplace_back(
            "a recorded cause names no line inside a checkout, and is left out");
    report.recorded = std::move(m_draft);
}

} // namespace crosshatch
