#include "importers/dialects/googletest/cpp/cpp_outline.h"

#include "models/domain/text.h"

#include <algorithm>
#include <set>

namespace crosshatch::googletest {
namespace {

class OutlineReader {
public:
    explicit OutlineReader(std::shared_ptr<const SourceFile> file)
        : m_directives(directivesIn(file->text)),
          m_syntax(file, m_directives.defines),
          m_outline{std::move(file)}
    {
    }

    CppOutline read(const SkipMacros& macros)
    {
        const Tokens tokens = m_syntax.tokens();
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            if (isTestMacro(tokens[at].text) && isAt(tokens, at + 1, "("))
                readCall(tokens.subspan(at));
        }
        for (const TSNode node : m_syntax.definitions())
            readDefinition(node);
        m_outline.skips = skipStatementsIn(m_syntax, macros);
        return std::move(m_outline);
    }

private:
    /// The tokens run from the macro to the end of the file.
    void readCall(Tokens tokens)
    {
        const auto end = afterBrackets(tokens, 1);
        const auto arguments = partsOf(tokens.subspan(2, std::max<std::size_t>(end, 3) - 3), ",");
        if (arguments.size() < 2 || arguments[1].empty())
            return;
        const auto macro = tokens[0].text;
        const auto first = sourceOf(arguments[0]);
        const auto second = sourceOf(arguments[1]);
        if (contains(macro, "INSTANTIATE_")) {
            addDisabling(
                first, {Disabling::Scope::Instantiation, {}, plainName(second), plainName(first)});
        } else if (isAt(tokens, end, "{") && !first.empty()) {
            const auto whole = sourceOf(tokens.first(afterBrackets(tokens, end)));
            addTest({plainName(first), plainName(second), m_syntax.locate(whole), macro, first,
                     second});
        }
    }

    void addTest(Definition test)
    {
        // The branches of an `#if` may each open a brace.
        if (auto& tests = m_outline.tests; !tests.empty())
            tests.back().location.end = std::min(tests.back().location.end, test.location.begin);
        const Disabling own{Disabling::Scope::Test, {}, test.owner, test.name, test.location.begin};
        // The suite of a plain TEST is no class, so each test names it for itself.
        const bool hasFixture = contains(test.macro, "_F") || contains(test.macro, "_P")
                                || contains(test.macro, "TYPED");
        if (!hasFixture) {
            addDisabling(test.writtenOwner, own);
        } else if (test.owner != test.writtenOwner && m_fixtures.insert(test.writtenOwner).second) {
            const Tokens tokens = m_syntax.tokens();
            const auto declared =
                std::ranges::find(tokens, test.writtenOwner, &CppSyntax::Token::text);
            addDisabling(declared == tokens.end() ? test.writtenOwner : declared->text,
                         {Disabling::Scope::Suite, {}, test.owner});
        }
        addDisabling(test.writtenName, own);
        m_outline.tests.push_back(std::move(test));
    }

    void addDisabling(std::string_view written, Disabling disabling)
    {
        const auto add = [&](std::string_view word, bool isConditional) {
            disabling.location = m_syntax.locate(word);
            disabling.isConditional = isConditional;
            m_outline.disablings.push_back(disabling);
        };
        if (written.starts_with(disabledPrefix))
            return add(written, contains(written, "("));
        for (const Define& define : m_directives.defines) {
            if (define.name == written && define.body.starts_with(disabledPrefix))
                add(leadingWord(define.body), true);
        }
    }

    void readDefinition(TSNode node)
    {
        const auto type = typeOf(node);
        const auto name = fieldOf(node, type == "type_definition" ? "declarator" : "name");
        if (type == "function_definition")
            return readFunction(node);
        const TSNode body = fieldOf(node, "body");
        if (ts_node_is_null(name) || (type.ends_with("specifier") && ts_node_is_null(body)))
            return;
        const auto whole = m_syntax.textOf(node);
        const auto own = leadingWord(m_syntax.textOf(name));
        m_outline.bases[own] =
            wordsIn(whole.substr(0, whole.size() - m_syntax.textOf(body).size()));
        std::erase(m_outline.bases[own], own);
        if (!ts_node_is_null(body))
            m_classes.push_back({{}, own, m_syntax.locate(whole)});
    }

    void readFunction(TSNode node)
    {
        const auto header = m_syntax.textOf(fieldOf(node, "declarator"));
        const auto qualified = header.substr(0, header.find('('));
        const auto words = wordsIn(qualified);
        if (words.empty() || isTestMacro(words.back()))
            return;
        Definition function{{}, words.back(), m_syntax.locate(m_syntax.textOf(node))};
        while (!m_classes.empty() && m_classes.back().location.end <= function.location.begin)
            m_classes.pop_back();
        if (const auto outer =
                wordsIn(qualified.substr(0, std::min(qualified.find('<'), qualified.rfind("::"))));
            contains(qualified, "::") && !outer.empty())
            function.owner = outer.back();
        else if (!m_classes.empty())
            function.owner = m_classes.back().name;
        m_outline.functions.push_back(std::move(function));
    }

    Directives m_directives;
    CppSyntax m_syntax;
    CppOutline m_outline;
    std::set<std::string_view> m_fixtures;
    /// Those that may still be open.
    std::vector<Definition> m_classes;
};

} // namespace

const Definition* CppOutline::definitionAround(std::uint32_t offset) const
{
    const auto beginOf = [](const Definition& one) { return one.location.begin; };
    const auto next = std::ranges::upper_bound(tests, offset, {}, beginOf);
    if (next != tests.begin() && offset < next[-1].location.end)
        return &next[-1];
    for (auto at = std::ranges::upper_bound(functions, offset, {}, beginOf);
         at != functions.begin(); --at) {
        if (offset < at[-1].location.end)
            return &at[-1];
    }
    return nullptr;
}

CppOutline outlineOf(std::shared_ptr<const SourceFile> file, const SkipMacros& macros)
{
    return OutlineReader(std::move(file)).read(macros);
}

std::string_view plainName(std::string_view written)
{
    if (const auto words = wordsIn(written); !words.empty())
        written = words.back();
    for (const std::string_view prefix : {std::string_view("MAYBE_"), disabledPrefix}) {
        if (written.starts_with(prefix))
            written.remove_prefix(prefix.size());
    }
    return written;
}

bool isTestMacro(std::string_view word)
{
    return (word.starts_with("TEST") || contains(word, "_TEST")) && leadingWord(word) == word
           && std::ranges::none_of(word, isLower);
}

} // namespace crosshatch::googletest
