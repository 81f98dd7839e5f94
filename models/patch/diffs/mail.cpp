#include "models/patch/diffs/mail.h"

#include "models/domain/text.h"
#include "models/domain/utf8.h"

#include <algorithm>
#include <ctime>
#include <iomanip>
#include <sstream>

namespace crosshatch {
namespace {

std::string encodedByte(char c)
{
    return "=" + uppered(hexDigits(static_cast<unsigned char>(c), 2));
}

/// RFC 2047, for anything but plain words.
std::string headerText(std::string_view text)
{
    const auto isPlain = [](char c) {
        return isAlphanumeric(c) || contains(" -_/'", std::string_view(&c, 1));
    };
    if (std::ranges::all_of(text, isPlain))
        return std::string(text);
    std::string encoded = "=?UTF-8?q?";
    for (const char c : text)
        encoded += isAlphanumeric(c) ? std::string(1, c) : encodedByte(c);
    return encoded + "?=";
}

/// In English, whatever the locale.
std::string mailDate(std::time_t time)
{
    std::tm date{};
    gmtime_r(&time, &date);
    std::ostringstream text;
    text.imbue(std::locale::classic());
    text << std::put_time(&date, "%a, ") << date.tm_mday
         << std::put_time(&date, " %b %Y %H:%M:%S +0000");
    return text.str();
}

std::string quotedPrintable(std::string_view text)
{
    std::string encoded;
    std::size_t column = 0;
    for (const char c : text) {
        const bool isPlain = c == '\n' || (c >= ' ' && c < 0x7F && c != '=');
        if (column >= 72 && c != '\n') {
            encoded += "=\n";
            column = 0;
        }
        encoded += isPlain ? std::string(1, c) : encodedByte(c);
        column = c == '\n' ? 0 : column + (isPlain ? 1 : 3);
    }
    return encoded;
}

std::string withoutControls(std::string_view text)
{
    std::string result;
    while (!text.empty()) {
        const auto [value, length] = firstCodePoint(text);
        result += length == 0 || value < ' ' || value == 0x7F ? " " : text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

} // namespace

std::string mailOf(const MailAuthor& author, std::string_view message, std::string_view diff)
{
    const auto subject = firstLine(message);
    const bool isAscii =
        std::ranges::all_of(subject, [](char c) { return c >= ' ' && c < 0x7F && c != '='; });
    // Encoded, since `git am` drops the carriage returns of a plain mail.
    const bool needsEncoding = contains(diff, "\r");
    const auto body =
        std::string(trimmed(message.substr(subject.size()))) + "\n---\n" + std::string(diff);
    return "From 0000000000000000000000000000000000000000 Mon Sep 17 00:00:00 2001\nFrom: "
           + headerText(author.name) + " <" + author.address + ">\nDate: " + mailDate(author.time)
           + "\nSubject: [PATCH] " + (isAscii ? std::string(subject) : headerText(subject))
           + "\nMIME-Version: 1.0\nContent-Type: text/plain; "
             "charset=UTF-8\nContent-Transfer-Encoding: "
           + (needsEncoding ? "quoted-printable\n\n" + quotedPrintable(body) : "8bit\n\n" + body);
}

std::string wrappedForCommit(std::string_view text, std::string_view hanging)
{
    constexpr std::size_t width = 72;
    const auto plain = withoutControls(text);
    std::vector<std::string> lines;
    for (const auto word : split(plain, " ")) {
        const bool startsPatch = word.starts_with("---") || word == "diff" || word == "Index:"
                                 || word == "From" || word == "From:" || word == "Subject:"
                                 || word == "Date:" || word.starts_with("[PATCH");
        if (lines.empty())
            lines.push_back((startsPatch ? "Reason: " : "") + std::string(word));
        else if (lines.back().size() + word.size() >= width && !startsPatch)
            lines.push_back(std::string(hanging) + std::string(word));
        else
            lines.back().append(" ").append(word);
    }
    return joined(lines, "\n");
}

} // namespace crosshatch
