#include "models/patch/python/python_text.h"

#include "models/domain/text.h"
#include "models/domain/utf8.h"
#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch {
namespace {

char prevailingQuote(std::string_view code)
{
    // Docstrings and the apostrophes of prose say nothing about how strings are quoted.
    std::ptrdiff_t singleOverDouble = 0;
    code = code.substr(0, 20'000);
    for (const char quote : {'\'', '"'}) {
        for (auto at = code.find(quote); at != code.npos && at + 1 < code.size();
             at = code.find(quote, at + 1)) {
            if ((at == 0 || contains(" \t([{=,", code.substr(at - 1, 1))) && code[at + 1] != quote)
                singleOverDouble += quote == '"' ? -1 : 1;
        }
    }
    return singleOverDouble > 0 ? '\'' : '"';
}

/// Python source is UTF-8 unless one of its first two lines declares another coding.
bool isUtf8(std::string_view source)
{
    const auto head = lowered(source.substr(0, lineEnd(source, lineEnd(source, 0))));
    return !(contains(head, "coding:") || contains(head, "coding=")) || contains(head, "utf");
}

std::string hexEscape(char32_t value)
{
    const int digits = value > 0xFFFF ? 8 : value > 0xFF ? 4 : 2;
    return (digits == 8 ? "\\U" : digits == 4 ? "\\u" : "\\x") + hexDigits(value, digits);
}

/// Controls, and the characters that break lines or reorder the text around them.
bool isInvisible(char32_t value)
{
    return value < ' ' || (value >= 0x7F && value < 0xA0) || (value >= 0x2028 && value <= 0x202E)
           || (value >= 0x2066 && value <= 0x2069);
}

} // namespace

PythonText::PythonText(const SourceFile& file, std::string_view neighbour)
    : m_quote(
        prevailingQuote(neighbour.find_first_of("'\"") != neighbour.npos ? neighbour : file.text)),
      m_isUtf8(isUtf8(file.text))
{
}

std::string PythonText::string(std::string_view text) const
{
    const char other = m_quote == '"' ? '\'' : '"';
    const bool otherIsNeater = text.find(m_quote) != text.npos && text.find(other) == text.npos;
    const std::string quote(1, otherIsNeater ? other : m_quote);
    return quote + escaped(text, "\\" + quote) + quote;
}

std::string PythonText::comment(std::string_view text) const
{
    auto words = joined(split(text, " \t\r\n"), " ");
    // It must pass neither for an entry that was commented out nor for a directive.
    words.erase(words.find_last_not_of(", ") + 1);
    const bool looksLikeCode =
        words.starts_with('@') || words.starts_with("type:") || words.starts_with("fmt:");
    return (looksLikeCode ? "# Reason: " : "# ") + escaped(words, "");
}

std::string PythonText::commentLines(std::string_view text, std::size_t indent) const
{
    std::vector<std::string> lines;
    for (const auto word : split(text, " \t\r\n")) {
        if (lines.empty()
            || (indent + 3 + lines.back().size() + word.size() > longestLine
                && !lines.back().ends_with(',')))
            lines.emplace_back(word);
        else
            lines.back().append(" ").append(word);
    }
    for (std::string& line : lines)
        line = comment(line);
    return joined(lines, "\n");
}

std::string PythonText::escaped(std::string_view text, std::string_view special) const
{
    std::string result;
    while (!text.empty()) {
        const auto [value, length] = firstCodePoint(text);
        if (length == 0)
            result += hexEscape(static_cast<unsigned char>(text[0]));
        else if (value == '\n')
            result += "\\n";
        else if (isInvisible(value) || (length > 1 && !m_isUtf8))
            result += hexEscape(value);
        else
            result.append(contains(special, text.substr(0, 1)) ? "\\" : "")
                .append(text.substr(0, length));
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

std::string callText(const std::string& callee, const std::vector<CallArgument>& arguments,
                     std::size_t used, const std::string& step)
{
    std::vector<std::string> codes;
    std::string lines;
    bool hasComment = false;
    for (const auto& [code, comment] : arguments) {
        codes.push_back(code);
        hasComment = hasComment || !comment.empty();
        lines += step + indented(code, step) + "," + (comment.empty() ? "" : "  " + comment) + "\n";
    }
    auto line = callee + "(" + joined(codes, ", ") + ")";
    if (!hasComment && !contains(line, "\n") && used + line.size() <= longestLine)
        return line;
    return callee + "(\n" + lines + ")";
}

std::string tupleText(const std::vector<std::string>& items)
{
    return "(" + joined(items, ", ") + (items.size() == 1 ? ",)" : ")");
}

} // namespace crosshatch
