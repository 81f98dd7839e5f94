#include "models/review/review_context.h"
#include "models/triage/failures/failure_text.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::string quotedFailure(const std::string& text)
{
    return text.empty() ? "no message" : "\"" + text + "\"";
}

/// A message may quote its test, whose name changes when it moves.
std::string withoutNames(std::string_view message, const ReportedTest& before,
                         const ReportedTest& now)
{
    std::string text(message);
    std::array names{before.name, now.name, before.nameForm->className, now.nameForm->className};
    std::ranges::sort(names, std::greater(), &std::string::size);
    for (const std::string& name : names) {
        for (auto at = text.find(name); !name.empty() && at != text.npos; at = text.find(name, at))
            text.erase(at, name.size());
    }
    return text;
}

Finding oldFailureOf(const FailureMasks& masks, std::string_view before, std::string_view now)
{
    const auto cause = masks.causeText(now);
    // A log or a list of statuses may say only that a test failed.
    if (headlineOf(before).empty() || headlineOf(now).empty()) {
        const std::string detail = "failing at the base too, with no message to compare";
        return {FindingKind::BrokenAtBase, {}, detail, {}, {}, false, detail};
    }
    if (masks.isSameFailure(before, now))
        return {.kind = FindingKind::BrokenAtBase,
                .detail = "failing at the base too with " + quotedFailure(cause),
                .cause = cause};
    return {.kind = FindingKind::FailsDifferently,
            .detail = "failing at the base with " + quotedFailure(headlineOf(before))
                      + ", but now with " + quotedFailure(headlineOf(now)),
            .cause = masks.causeText(before) + "\n" + cause};
}

} // namespace

std::vector<Finding> oldFailureFindings(const ReviewContext& context)
{
    const Matrix& matrix = context.matrix;
    const FailureMasks masks;
    std::map<std::tuple<MessageId, MessageId, std::optional<TestPlace>>, std::size_t> known;
    std::map<std::pair<MessageId, MessageId>, Finding> byMessages;
    std::vector<Finding> findings;
    for (const CellAddress at : matrix.cellsThat({Change::StillFailing})) {
        throwIfStopped(context.stop);
        const std::pair messages(matrix.before(at).message, matrix.after(at).message);
        const auto [blank, isNewPair] = byMessages.try_emplace(messages);
        if (isNewPair) {
            const auto before = matrix.messageAtBase(at);
            const auto oldSelf = matrix.movedFrom(at);
            const bool differsInNames =
                oldSelf
                && masks.isSameFailure(
                    withoutNames(before, *oldSelf, matrix.reported(at)),
                    withoutNames(matrix.message(at), *oldSelf, matrix.reported(at)));
            blank->second = oldFailureOf(masks, differsInNames ? matrix.message(at) : before,
                                         matrix.message(at));
        }
        const bool differs = blank->second.kind == FindingKind::FailsDifferently;
        const auto now = differs && context.history ? context.atHead(at) : std::nullopt;
        const auto [index, isNew] = known.try_emplace(
            {messages.first, messages.second, now ? std::optional(now->place) : std::nullopt},
            findings.size());
        if (isNew) {
            findings.push_back(blank->second);
            if (now)
                context.suspectSoleEdit(findings.back(), context.placesOf(now->place, at));
        }
        findings[index->second].cells.push_back(at);
    }
    return findings;
}

} // namespace crosshatch
