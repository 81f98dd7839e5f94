#include "models/patch/editing.h"

#include "importers/dialects/googletest/cpp/cpp_outline.h"
#include "importers/dialects/googletest/cpp/test_names.h"
#include "importers/dialects/googletest/filters/filter_list.h"
#include "models/domain/text.h"
#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch::googletest {
namespace {

using Edits = std::vector<Edit>;

/// With its lines, if it has them to itself.
Edit removalOfSkip(const SkipStatement& skip)
{
    const Location& cut = skip.cut;
    const std::string_view text = cut.file->text;
    if (skip.needsBlock)
        return replacement(cut, "{}");
    const auto rest = trimmed(text.substr(cut.end, lineEnd(text, cut.end) - cut.end));
    if (startsLine(text, cut.begin) && (rest.empty() || rest.starts_with("//")))
        return {cut.file, lineStart(text, cut.begin), lineEnd(text, cut.end), ""};
    return {cut.file, cut.begin, cut.end + (text.substr(cut.end).starts_with(' ') ? 1U : 0U), ""};
}

/// The calls that repeat a test's name: FRIEND_TEST, and the registration of a typed suite.
std::vector<Tokens> mentionsOfTest(Tokens tokens, const Disabling& one)
{
    std::vector<Tokens> calls;
    for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
        const auto macro = tokens[at].text;
        if ((macro.starts_with("REGISTER_TYPED_TEST") || macro.starts_with("FRIEND_TEST"))
            && plainName(tokens[at + 2].text) == one.suite)
            calls.push_back(tokens.subspan(at, afterBrackets(tokens, at + 1) - at));
    }
    return calls;
}

/// Empty if the name without its prefix is taken, or may be used in another file.
Edits removalOfPrefix(const Disabling& one, const CppOutline& outline)
{
    const auto word = one.location.text();
    const auto plain = word.substr(disabledPrefix.size());
    const CppSyntax syntax(outline.file, directivesIn(outline.file->text).defines);
    std::vector<Tokens> mentions;
    bool isTaken = plain.empty() || isDigit(plain[0]) || contains(word, "(");
    if (one.scope == Disabling::Scope::Suite) {
        mentions = {syntax.tokens()};
        isTaken = isTaken || !outline.bases.contains(word)
                  || contains(afterLast(outline.file->path, '.'), "h")
                  || std::ranges::count(syntax.tokens(), plain, &CppSyntax::Token::text) > 0;
    } else if (one.scope == Disabling::Scope::Test) {
        mentions = mentionsOfTest(syntax.tokens(), one);
        isTaken = isTaken || std::ranges::any_of(outline.tests, [&](const Definition& other) {
                      return other.writtenOwner == one.suite && other.writtenName == one.name;
                  });
    }
    if (isTaken)
        return {};
    const auto cutAt = [&](std::uint32_t at) {
        return Edit{outline.file, at, at + static_cast<std::uint32_t>(disabledPrefix.size()), ""};
    };
    Edits edits{cutAt(one.location.begin)};
    for (const Tokens call : mentions) {
        for (const auto& token : call) {
            if (token.text == word)
                edits.push_back(cutAt(syntax.locate(token.text).begin));
        }
    }
    return edits;
}

/// Empty if it has its line to itself, which then goes like that of any list.
Edits removalFromLine(const Location& entry)
{
    const std::string_view text = entry.file->text;
    const auto line = trimmed(lineAround(text, entry.begin));
    if (!line.starts_with(filterFlag) && !contains(line.substr(0, line.find('#')), ":"))
        return {};
    const bool isFollowed = text.substr(entry.end).starts_with(':');
    const bool follows = !isFollowed && text.substr(0, entry.begin).ends_with(':');
    return {
        {entry.file, entry.begin - (follows ? 1U : 0U), entry.end + (isFollowed ? 1U : 0U), ""}};
}

Edits removalOfSite(const Freeing& freeing)
{
    const Location& place = freeing.site.location;
    if (freeing.site.kind.name == filterListName)
        return removalFromLine(place);
    if (!isCppFile(place.file->path))
        return {};
    // The site starts with its macro, which a header may define.
    const auto outline = outlineOf(place.file, {{std::string(leadingWord(place.text())), {}}});
    for (const Disabling& one : outline.disablings) {
        if (one.location.begin == place.begin)
            return removalOfPrefix(one, outline);
    }
    for (const SkipStatement& skip : outline.skips) {
        if (skip.location.begin == place.begin && freeing.site.kind.is(SiteTrait::Call))
            return {removalOfSkip(skip)};
    }
    return {};
}

} // namespace

// clang-format off
CROSSHATCH_REGISTER(Style, styles,
    filterStyle);
// clang-format on

extern const Editing editing{.styles = styles, .removeText = removalOfSite};

} // namespace crosshatch::googletest
