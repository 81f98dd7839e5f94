#include "importers/dialects/googletest/cpp/skip_statements.h"

#include "models/domain/text.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace crosshatch::googletest {
namespace {

/// A gap for all but a plain string.
ReasonPattern reasonOfToken(std::string_view token)
{
    if (token.size() < 2 || !token.starts_with('"') || !token.ends_with('"'))
        return {};
    std::string text;
    for (std::size_t at = 1; at + 1 < token.size(); ++at) {
        const bool isEscaped = token[at] == '\\';
        const char c = token[isEscaped ? ++at : at];
        if (isEscaped && !contains("n\"'\\", {&c, 1}))
            return ReasonPattern(text) + ReasonPattern();
        text += isEscaped && c == 'n' ? '\n' : c;
    }
    return ReasonPattern(text);
}

ReasonPattern streamedOnto(ReasonPattern reason, Tokens operands)
{
    for (const Tokens operand : partsOf(operands, "<<")) {
        const auto isString = [](const auto& token) { return token.text.starts_with('"'); };
        if (!std::ranges::all_of(operand, isString)) {
            reason = std::move(reason) + ReasonPattern();
            continue;
        }
        for (const auto& token : operand)
            reason = std::move(reason) + reasonOfToken(token.text);
    }
    return reason;
}

/// Judged by the names that it calls, since `if (!Init()) GTEST_SKIP();` must go on calling Init.
bool onlyAsks(Tokens code)
{
    for (std::size_t at = 0; at < code.size(); ++at) {
        const auto text = code[at].text;
        if (isWordOf("= ; ++ -- += -= |= &=", text)
            || (text == "&" && at > 0 && isWordOf("( ,", code[at - 1].text)))
            return false;
        const auto name = lowered(leadingWord(text));
        const auto starts = [&](std::string_view word) { return name.starts_with(word); };
        const auto holds = [&](std::string_view word) { return contains(name, word); };
        if (!name.empty() && isAt(code, at + 1, "(")
            && std::ranges::none_of(split("is has get can num size empty", " "), starts)
            && std::ranges::none_of(split("avail support enabled count version _is_ _has_", " "),
                                    holds))
            return false;
    }
    return true;
}

/// Sets whether it is always reached, and what would go with it.
void readSurroundings(const CppSyntax& syntax, Tokens statement, SkipStatement& skip)
{
    const Tokens all = syntax.tokens();
    const auto first = static_cast<std::size_t>(statement.data() - all.data());
    const auto followsStatement = [&](std::size_t at) {
        return at == 0 || !isWordOf(") else do :", all[at - 1].text);
    };
    skip.cut = skip.location;
    skip.needsBlock = !followsStatement(first);

    bool isInBranch = skip.needsBlock;
    bool isInBranchOfFunction = isInBranch;
    TSNode function{};
    TSNode branch{};
    for (TSNode node = statement[0].node; !ts_node_is_null(node); node = ts_node_parent(node)) {
        const auto type = typeOf(node);
        if (type == "if_statement" && ts_node_is_null(branch))
            branch = node;
        if (type == "function_definition") {
            function = node;
            isInBranchOfFunction = isInBranch;
        }
        isInBranch = isInBranch || type.starts_with("preproc_")
                     || isWordOf("if_statement switch_statement for_statement for_range_loop "
                                 "while_statement catch_clause lambda_expression ERROR",
                                 type);
    }
    const Tokens code = syntax.tokensOf(function);
    skip.isConditional = skip.isConditional || isInBranchOfFunction || code.empty()
                         || std::any_of(code.data(), statement.data(),
                                        [](auto& one) { return one.text == "return"; });

    const Tokens condition = syntax.tokensOf(fieldOf(branch, "condition"));
    if (condition.size() < 3)
        return;
    skip.guard = sourceOf(condition.subspan(1, condition.size() - 2));
    const Tokens whole = syntax.tokensOf(branch);
    Tokens body(condition.data() + condition.size(), whole.data() + whole.size());
    if (body.size() > 2 && isAt(body, 0, "{"))
        body = body.subspan(1, body.size() - 2);
    // A `return` after it is never reached.
    if (body.size() == statement.size() + 2 && isAt(body, statement.size(), "return"))
        body = body.first(statement.size());
    if (body.data() == statement.data() && body.size() == statement.size() && onlyAsks(condition)) {
        skip.cut = syntax.locate(sourceOf(whole));
        skip.needsBlock = !followsStatement(static_cast<std::size_t>(whole.data() - all.data()));
    }
}

/// Nothing if it does not skip.
std::optional<SkipMacro> readDefinition(std::string_view body, const SkipMacros& macros)
{
    std::string code = "void f() {\n";
    for (const auto line : split(body, "\r\n"))
        code.append(line.substr(0, line.size() - (line.ends_with('\\') ? 1 : 0))).append("\n");
    const CppSyntax syntax(std::make_shared<SourceFile>(SourceFile{"", code + ";}"}), {});
    const auto skips = skipStatementsIn(syntax, macros);
    if (skips.empty())
        return std::nullopt;
    const auto isPartOfSkip = [&](const CppSyntax::Token& token) {
        const auto at = ts_node_start_byte(token.node);
        return isWordOf("void f ( ) { } ; do while 0 false", token.text)
               || std::ranges::any_of(skips, [&](const SkipStatement& skip) {
                      return skip.onlySkips && skip.cut.begin <= at && at < skip.cut.end;
                  });
    };
    return SkipMacro{skips.size() == 1 ? skips[0].reason : ReasonPattern(),
                     std::ranges::all_of(skips, &SkipMacro::isConditional),
                     std::ranges::all_of(syntax.tokens(), isPartOfSkip)};
}

} // namespace

SkipMacros builtInSkipMacros()
{
    return {{"GTEST_SKIP", {}}, {"GTEST_SKIP_", {ReasonPattern()}}};
}

void addSkipMacros(std::span<const Define> defines, SkipMacros& macros)
{
    // A macro may use one that is defined below it.
    for (std::size_t known = 0; std::exchange(known, macros.size()) != macros.size();) {
        for (const Define& define : defines) {
            auto macro = !macros.contains(define.name) && mentionsAny(define.body, macros)
                             ? readDefinition(define.body, macros)
                             : std::nullopt;
            if (!macro)
                continue;
            // The build chooses among several definitions.
            if (std::ranges::count(defines, define.name, &Define::name) > 1) {
                const auto isOther = [&](const Define& one) {
                    return one.name == define.name && &one != &define && !one.body.empty();
                };
                const bool differs = std::ranges::any_of(defines, isOther);
                macro = {differs ? ReasonPattern() : macro->reason, true,
                         macro->onlySkips && !differs};
            }
            macros.emplace(define.name, std::move(*macro));
        }
    }
}

bool mentionsAny(std::string_view source, const SkipMacros& macros)
{
    return std::ranges::any_of(macros, [&](auto& macro) { return contains(source, macro.first); });
}

std::vector<SkipStatement> skipStatementsIn(const CppSyntax& syntax, const SkipMacros& macros)
{
    std::vector<SkipStatement> skips;
    const Tokens tokens = syntax.tokens();
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const auto macro = macros.find(tokens[at].text);
        if (macro == macros.end() || (at > 0 && tokens[at - 1].text.starts_with("#if"))
            || isAt(tokens, at - 1, "defined") || isAt(tokens, at - 2, "defined"))
            continue;
        const auto called = isAt(tokens, at + 1, "(") ? afterBrackets(tokens, at + 1) : at + 1;
        auto end = called;
        while (isAt(tokens, called, "<<") && end < tokens.size() && !isAt(tokens, end, ";"))
            end = afterBrackets(tokens, end);
        const Tokens statement = tokens.subspan(at, end - at + (isAt(tokens, end, ";") ? 1 : 0));
        SkipStatement skip{macro->second, syntax.locate(sourceOf(statement)), tokens[at].text};
        skip.reason = streamedOnto(skip.reason, tokens.subspan(called, end - called));
        skip.onlySkips = skip.onlySkips && !isAt(tokens, end, "{")
                         && !isAt(tokens, at - 1, "return")
                         && onlyAsks(tokens.subspan(at + 1, called - at - 1));
        readSurroundings(syntax, statement, skip);
        skips.push_back(std::move(skip));
    }
    return skips;
}

} // namespace crosshatch::googletest
