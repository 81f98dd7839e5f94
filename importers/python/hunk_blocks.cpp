#include "importers/python/hunk_blocks.h"

#include "models/domain/text.h"

namespace crosshatch {
namespace {

std::size_t indentOfLine(const PatchLine& line)
{
    return line.text.find_first_not_of(" \t");
}

std::string_view keywordOfLine(const PatchLine& line)
{
    const auto code = trimmed(line.text);
    return code.substr(0, code.find_first_of(" \t(:", 1));
}

bool endsIn(const PatchLine& line, char last)
{
    return trimmed(line.text.substr(0, line.text.find(" #"))).ends_with(last);
}

/// Whether its statement began on an earlier line that is indented alike.
bool continuesHeader(const PatchLine& line)
{
    const auto word = keywordOfLine(line);
    return word == "else" || word == "elif" || word.starts_with(')') || word.starts_with(']');
}

bool isNested(const PatchLine& line)
{
    return indentOfLine(line) > 0 || continuesHeader(line);
}

std::string_view definedName(std::string_view line)
{
    auto words = split(line, " \t(:");
    std::erase(words, "async");
    return words.size() > 1 && (words[0] == "def" || words[0] == "class") ? words[1] : "";
}

/// The lines that open the blocks and brackets around a changed line, outwards to its owner.
std::vector<std::size_t> openersOfLine(const PatchHunk& hunk, std::size_t index)
{
    std::vector<std::size_t> openers;
    const PatchLine* inner = &hunk.lines[index];
    for (std::size_t at = index; at > 0 && isNested(*inner);) {
        const PatchLine& line = hunk.lines[--at];
        if (!isBeside(line, hunk.lines[index]) || trimmed(line.text).starts_with('#'))
            continue;
        if (indentOfLine(line) < indentOfLine(*inner)
            || (indentOfLine(line) == indentOfLine(*inner) && continuesHeader(*inner))) {
            openers.push_back(at);
            inner = &line;
            if (!definedName(line.text).empty())
                break;
        }
    }
    return openers;
}

std::string_view nameDecoratedAt(const PatchHunk& hunk, std::size_t index, const PatchLine& changed)
{
    for (; index < hunk.lines.size(); ++index) {
        const PatchLine& line = hunk.lines[index];
        if (const auto name = definedName(line.text); !name.empty() && isBeside(line, changed))
            return name;
    }
    return "";
}

} // namespace

bool isBeside(const PatchLine& line, const PatchLine& changed)
{
    return line.sign == ' ' || line.sign == changed.sign;
}

std::string_view ownerOfLine(const PatchHunk& hunk, std::size_t index)
{
    auto outwards = openersOfLine(hunk, index);
    outwards.insert(outwards.begin(), index);
    for (const std::size_t at : outwards) {
        if (keywordOfLine(hunk.lines[at]).starts_with('@'))
            return nameDecoratedAt(hunk, at, hunk.lines[index]);
        if (const auto name = definedName(hunk.lines[at].text); !name.empty() && at != index)
            return name;
    }
    return isNested(hunk.lines[outwards.back()]) ? definedName(hunk.heading) : "";
}

bool standsInBlock(const PatchHunk& hunk, std::size_t index)
{
    const auto openers = openersOfLine(hunk, index);
    if (openers.empty())
        return indentOfLine(hunk.lines[index]) == 0;
    return endsIn(hunk.lines[openers.front()], ':');
}

std::size_t callOfLine(const PatchHunk& hunk, std::size_t index)
{
    const auto openers = openersOfLine(hunk, index);
    return !openers.empty() && endsIn(hunk.lines[openers.front()], '(') ? openers.front() : index;
}

std::size_t guardOfLine(const PatchHunk& hunk, std::size_t index)
{
    std::size_t guard = index;
    if (!standsInBlock(hunk, index))
        return guard;
    for (const std::size_t at : openersOfLine(hunk, index)) {
        if (keywordOfLine(hunk.lines[at]) == "if")
            guard = at;
        else if (!continuesHeader(hunk.lines[at]))
            break;
    }
    return guard;
}

} // namespace crosshatch
