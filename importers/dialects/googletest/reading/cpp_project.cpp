#include "importers/dialects/googletest/reading/cpp_project.h"

#include "importers/dialects/googletest/cpp/test_names.h"
#include "models/domain/text.h"

#include <algorithm>
#include <filesystem>

namespace crosshatch::googletest {
namespace {

/// As in GCC.
constexpr int deepestInclude = 200;

void addOnce(CppProject::Units& units, CppProject::Unit* unit)
{
    if (unit && std::ranges::count(units, unit) == 0)
        units.push_back(unit);
}

/// The first arguments of its test macros, found without a parse.
std::vector<std::string_view> suitesIn(std::string_view text)
{
    std::vector<std::string_view> suites;
    for (auto at = text.find("TEST"); at != text.npos; at = text.find("TEST", at + 1)) {
        const auto rest = trimmed(text.substr(at + leadingWord(text.substr(at)).size()));
        if (rest.starts_with('('))
            suites.push_back(plainName(leadingWord(trimmed(rest.substr(1)))));
    }
    return suites;
}

} // namespace

const CppOutline& CppProject::Unit::outline()
{
    if (!parsed)
        parsed = outlineOf(file, macros);
    return *parsed;
}

std::shared_ptr<const SourceFile> CppProject::read(std::size_t tree, const std::string& path)
{
    try {
        if (auto text = m_trees[tree]->read(path))
            return std::make_shared<SourceFile>(SourceFile{path, std::move(*text), tree == 0});
    } catch (const Error& error) {
        // A checkout that was made for its Python may lack thousands of these.
        if (m_warnings.empty())
            m_warnings.push_back(
                {"", std::string(error.what()) + "; other C++ files may be unread too"});
    }
    return nullptr;
}

CppProject::Unit* CppProject::load(std::size_t tree, const std::string& path)
{
    const auto [known, isNew] = m_units.try_emplace({tree, path});
    auto file = isNew ? read(tree, path) : nullptr;
    if (!file)
        return known->second.get();
    known->second = std::make_unique<Unit>(Unit{std::move(file), {}, builtInSkipMacros()});
    Unit& unit = *known->second;
    const Directives directives = directivesIn(unit.file->text);
    ++m_includeDepth;
    for (const auto included : directives.includes) {
        if (Unit* other =
                m_includeDepth < deepestInclude ? header(known->first, included) : nullptr) {
            unit.includes.push_back(other);
            unit.macros.insert(other->macros.begin(), other->macros.end());
        }
    }
    --m_includeDepth;
    addSkipMacros(directives.defines, unit.macros);
    return &unit;
}

CppProject::Unit* CppProject::header(const Place& from, std::string_view included)
{
    if (included.starts_with("gtest/") || included.starts_with("gmock/"))
        return nullptr;
    const auto beside =
        (std::filesystem::path(from.second).parent_path() / included).lexically_normal().string();
    // Of several with that ending, the build most likely takes the nearest.
    const auto nearness = [&](const Place& place) {
        return std::pair(place.second == beside,
                         std::ranges::mismatch(place.second, beside).in2 - beside.begin());
    };
    const Place* best = nullptr;
    for (auto [at, end] = byFileName().equal_range(afterLast(included, '/')); at != end; ++at) {
        const std::string& path = at->second.second;
        const bool fits = path == beside || ("/" + path).ends_with("/" + std::string(included));
        if (fits && (path == beside || isCppTestFile(path))
            && (!best || nearness(at->second) > nearness(*best)))
            best = &at->second;
    }
    return best ? load(best->first, best->second) : nullptr;
}

const std::multimap<std::string, CppProject::Place, std::less<>>& CppProject::byFileName()
{
    if (!m_byFileName) {
        std::multimap<std::string, Place, std::less<>> all;
        for (std::size_t tree = 0; tree < m_trees.size(); ++tree) {
            for (const std::string& path : m_trees[tree]->files()) {
                if (isCppFile(path))
                    all.emplace(afterLast(path, '/'), Place(tree, path));
            }
        }
        m_byFileName = std::move(all);
    }
    return *m_byFileName;
}

CppProject::Units CppProject::filesLike(std::string_view path)
{
    const auto wanted = split(path, "/\\");
    std::map<std::pair<std::ptrdiff_t, std::size_t>, std::vector<const Place*>> byRank;
    for (auto [at, end] = byFileName().equal_range(wanted.empty() ? "" : wanted.back()); at != end;
         ++at) {
        const auto own = split(at->second.second, "/");
        const auto shared =
            std::mismatch(own.rbegin(), own.rend(), wanted.rbegin(), wanted.rend()).first
            - own.rbegin();
        byRank[{-shared, at->second.first}].push_back(&at->second);
    }
    Units found;
    for (const Place* place : byRank.empty() ? std::vector<const Place*>() : byRank.begin()->second)
        addOnce(found, load(place->first, place->second));
    return found;
}

CppProject::Units CppProject::filesWithSuite(std::string_view suite, const std::stop_token& stop)
{
    if (!m_bySuite) {
        std::map<std::string_view, Units> all;
        for (const auto& [name, place] : byFileName()) {
            throwIfStopped(stop);
            Unit* unit = isCppTestFile(place.second) ? load(place.first, place.second) : nullptr;
            for (const auto one : suitesIn(unit ? std::string_view(unit->file->text) : ""))
                addOnce(all[one], unit);
        }
        m_bySuite = std::move(all);
    }
    return (*m_bySuite).contains(suite) ? m_bySuite->at(suite) : Units();
}

CppProject::Units CppProject::visibleFrom(Unit& unit)
{
    Units all{&unit};
    for (std::size_t at = 0; at < all.size(); ++at) {
        const Unit& one = *all[at];
        for (Unit* included : one.includes)
            addOnce(all, included);
        const std::string stem(beforeLast(one.file->path, '.'));
        for (const char* ending : {".cpp", ".cc", ".cxx", ".cu"}) {
            for (Unit* source : at == 0 ? Units() : filesLike(stem + ending))
                addOnce(all, source->file->path == stem + ending ? source : nullptr);
        }
    }
    return all;
}

} // namespace crosshatch::googletest
