#include "models/documents/document.h"
#include "models/documents/printable.h"
#include "models/domain/text.h"

#include <algorithm>
#include <array>
#include <ostream>

namespace crosshatch {
namespace {

constexpr std::size_t mostHtmlSections = 500;

constexpr std::string_view htmlHead = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --ink: #1c2128; --faint: #59636e; --paper: #fff; --tint: #f5f7f9;
  --line: #d5dbe1; --bad: #b3261e; --good: #176f37; --odd: #8a5a00; --link: #0b5cad; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e2e7ec; --faint: #9aa5b1; --paper: #14181d; --tint: #1d232a; --line: #363f49;
    --bad: #ff8a80; --good: #6fd08c; --odd: #e8b754; --link: #7db8f5; } }
body { margin: 0 auto; padding: 1.5rem; max-width: 88rem; background: var(--paper);
  color: var(--ink); font: 15px/1.45 system-ui, sans-serif; }
h1 { font-size: 1.5rem; margin: 0 0 .4rem; }
h2 { font-size: 1.2rem; margin: 2rem 0 .6rem; }
h1, h2, p, summary, figcaption { overflow-wrap: anywhere; }
nav a { color: var(--link); margin-right: 1.2rem; }
details { border: 1px solid var(--line); border-radius: 6px; margin: .7rem 0; padding: .55rem .9rem; }
details:has(> summary .bad) { border-left: 4px solid var(--bad); }
details:has(> summary .odd) { border-left: 4px solid var(--odd); }
summary { cursor: pointer; font-weight: 600; }
p, figure { margin: .6rem 0; }
figcaption, th, .omitted { color: var(--faint); font-size: .87rem; }
pre, .code { font: .85rem/1.4 ui-monospace, monospace; }
pre { background: var(--tint); border-radius: 4px; margin: .2rem 0; padding: .5rem .7rem;
  white-space: pre-wrap; overflow-wrap: anywhere; }
.grid { margin: .9rem 0; max-height: min(85vh, 40rem); overflow: auto; }
table { border-collapse: collapse; }
th, td { padding: .22rem .7rem; text-align: left; vertical-align: baseline;
  border-bottom: 1px solid var(--line); }
th { position: sticky; top: 0; background: var(--paper); white-space: nowrap; }
td.code { overflow-wrap: break-word; max-width: 42rem; }
td.message { overflow-wrap: anywhere; min-width: 16rem; color: var(--faint); }
td.group { background: var(--tint); font-weight: 600; }
.number, .share { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
progress { width: 5rem; height: .6rem; margin-left: .5rem; accent-color: var(--link); }
.badge { border: 1px solid; border-radius: 1em; padding: 0 .55em; font-size: .8rem; font-weight: 600;
  white-space: nowrap; color: var(--faint); }
.bad { color: var(--bad); } .good { color: var(--good); } .odd { color: var(--odd); }
@media print { .grid { max-height: none; } }
</style>
)";

std::string htmlText(std::string_view printableText, bool isName = false)
{
    std::string html;
    for (const char c : printableText) {
        html += contains("<>&\"'", {&c, 1}) ? "&#" + std::to_string(c) + ";" : std::string(1, c);
        // A test's id has no spaces at which to wrap.
        if (isName && html.ends_with("::"))
            html += "<wbr>";
    }
    return html;
}

std::string htmlLine(std::string_view text)
{
    return htmlText(printable(text));
}

std::string htmlBadge(std::string_view name)
{
    const char* tone =
        isWordOf("fail error regression new-failure no-baseline lost-guard dropped-device "
                 "never-runs device-mismatch removed-entry skip-added skip-widened",
                 name)
            ? " bad"
        : isWordOf("pass fixed unmuted added skip-narrowed skip-removed", name) ? " good"
        : isWordOf(
              "xpass flaky muted stale-xfail vanished not-reported fails-differently skip-edited",
              name)
            ? " odd"
            : "";
    return name.empty()
               ? ""
               : std::string("<span class=\"badge") + tone + "\">" + htmlLine(name) + "</span>";
}

const char* htmlClassOf(Grid::Style style)
{
    constexpr std::array names{"", " class=\"code\"",  " class=\"number\"",
                               "", " class=\"share\"", " class=\"code message\""};
    return names[static_cast<std::size_t>(style)];
}

void writeHtmlGrid(const Grid& grid, std::ostream& out)
{
    out << "<div class=\"grid\" tabindex=\"0\"><table>\n<tr>";
    for (const auto& [text, style] : grid.headings)
        out << "<th"
            << (style == Grid::Style::Number || style == Grid::Style::Share ? htmlClassOf(style)
                                                                            : "")
            << '>' << htmlLine(text) << "</th>";
    out << "</tr>\n";
    for (std::size_t at = 0; at < grid.rows.size(); ++at) {
        const auto& row = grid.rows[at];
        if (const auto group = grid.groups.find(at); group != grid.groups.end())
            out << R"(<tr><td class="code group" colspan=")" << row.size() << "\">"
                << htmlLine(group->second) << "</td></tr>\n";
        out << "<tr>";
        for (std::size_t column = 0; column < row.size(); ++column) {
            const auto style = grid.headings[column].style;
            out << "<td" << htmlClassOf(style) << '>'
                << (style == Grid::Style::Badge ? htmlBadge(row[column])
                                                : htmlText(printable(row[column]), true));
            if (style == Grid::Style::Share && row[column].ends_with('%'))
                out << R"(<progress max="100" value=")" << htmlLine(beforeLast(row[column], '%'))
                    << "\"></progress>";
            out << "</td>";
        }
        out << "</tr>\n";
    }
    out << "</table></div>\n";
    if (grid.omitted > 0)
        out << "<p class=\"omitted\">" << omissionNotice(grid.omitted, "row") << "</p>\n";
}

void writeHtmlSection(const Section& section, std::ostream& out)
{
    if (!section.heading.empty()) {
        out << (section.folded ? "<details>" : "<details open>") << "<summary>"
            << htmlBadge(section.badge) << ' ' << htmlLine(section.heading) << "</summary>\n";
    }
    for (const Block& block : section.blocks) {
        if (const auto* paragraph = std::get_if<std::string>(&block)) {
            out << "<p>" << htmlLine(*paragraph) << "</p>\n";
        } else if (const auto* excerpt = std::get_if<Excerpt>(&block)) {
            out << "<figure><figcaption>" << htmlLine(excerpt->caption) << "</figcaption><pre>"
                << htmlText(printableLines(excerpt->text)) << "</pre></figure>\n";
        } else {
            writeHtmlGrid(std::get<Grid>(block), out);
        }
    }
    out << (section.heading.empty() ? "" : "</details>\n");
}

} // namespace

void writeHtml(const Document& document, std::ostream& out)
{
    const auto& chapters = document.chapters;
    out << htmlHead << "<title>" << htmlLine(document.title) << "</title>\n</head>\n<body>\n<h1>"
        << htmlLine(document.title) << "</h1>\n";
    if (chapters.size() > 1) {
        out << "<nav>";
        for (std::size_t at = 0; at < chapters.size(); ++at)
            out << "<a href=\"#part" << at << "\">" << htmlLine(chapters[at].title) << "</a> ";
        out << "</nav>\n";
    }
    for (std::size_t at = 0; at < chapters.size(); ++at) {
        const auto& [title, sections] = chapters[at];
        out << "<h2 id=\"part" << at << "\">" << htmlLine(title) << "</h2>\n";
        const auto shown = std::min(sections.size(), mostHtmlSections);
        for (std::size_t section = 0; section < shown; ++section)
            writeHtmlSection(sections[section], out);
        if (shown < sections.size())
            out << "<p class=\"omitted\">" << omissionNotice(sections.size() - shown, "section")
                << "</p>\n";
    }
    out << "</body>\n</html>\n";
}

} // namespace crosshatch
