#include "importers/dialects/pytest/reading/decorator_names.h"

#include "importers/python/values/conditions.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

/// Whether `name` is the word, followed by another as in `skipIf…` or `skip_if…`.
bool startsWithWord(std::string_view name, std::string_view word)
{
    return name.size() > word.size() && lowered(name.substr(0, word.size())) == word
           && !isLower(name[word.size()]);
}

bool suggestsSkip(std::string_view name, Source source)
{
    const auto lower = lowered(name);
    if (startsWithWord(name, "skip") && (source == Source::Missing || name[4] != '_'))
        return true;
    if (contains(lower, "skip_if") || contains(lower, "skipif") || contains(lower, "skip_unless")
        || (startsWithWord(name, "only") && name[4] != '_'))
        return true;
    return source == Source::Missing
           && (lower == "skip" || lower.starts_with("only") || lower.starts_with("require")
               || lower.starts_with("needs"));
}

} // namespace

std::vector<Gate> guessFromWords(std::string_view name, Source source)
{
    if (lowered(name).starts_with("expectedfailure") || startsWithWord(name, "xfail")
        || (name == "xfail" && source == Source::Missing))
        return {{Effect::XFail, Stage::Wrapper, undecided()}};
    if (suggestsSkip(name, source))
        return {{Effect::Skip, Stage::Wrapper, undecided()}};
    return {};
}

std::string_view unittestName(std::string_view dottedName)
{
    const auto module = beforeLast(dottedName, '.');
    const bool known =
        module == "unittest" || module == "unittest.case" || module == "absl.testing.absltest";
    return known ? afterLast(dottedName, '.') : "";
}

} // namespace crosshatch
