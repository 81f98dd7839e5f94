#include "models/lint/defined_names.h"

#include "models/domain/byte_order_mark.h"
#include "models/domain/error.h"
#include "models/domain/text.h"
#include "models/suite/test_identity.h"

#include <algorithm>
#include <array>

namespace crosshatch {
namespace {

std::string_view nameAtStart(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    const auto end = std::ranges::find_if(
        text, [](char c) { return !isAlphanumeric(c) && c != '_' && (c & 0x80) == 0; });
    return text.substr(0, static_cast<std::size_t>(end - text.begin()));
}

std::vector<std::string> basesIn(std::string_view afterName)
{
    std::vector<std::string> bases;
    if (!afterName.starts_with('('))
        return bases;
    for (const auto base : split(afterName.substr(0, afterName.find(':')), "(), \t\r\n"))
        bases.emplace_back(afterLast(base, '.'));
    return bases;
}

bool hasNameStartingWith(const auto& names, std::string_view start)
{
    const auto next = names.lower_bound(start);
    return next != names.end() && next->starts_with(start);
}

/// A quick look, which spares most lines.
bool mayStartDefinition(std::string_view line)
{
    switch (line.front()) {
    case 'a':
        return line.starts_with("async");
    case 'c':
        return line.starts_with("class");
    case 'd':
        return line.starts_with("def");
    case 'f':
        return line.starts_with("from");
    case 'i':
        return line.starts_with("import");
    case 't':
        return line.starts_with("test");
    default:
        return isUpper(line.front()) || line.front() == '_';
    }
}

/// Half of all classes start or end so.
bool tellsNothing(std::string_view className)
{
    return className.size() <= 5 || className == "TestCase";
}

} // namespace

DefinedNames::DefinedNames(const SourceTrees& trees, const std::stop_token& stop)
{
    for (const auto& tree : trees) {
        for (const std::string& path : tree->pythonFiles()) {
            throwIfStopped(stop);
            try {
                readFile(path, tree == trees.front(), tree->read(path).value_or(""));
            } catch (const Error&) {
                // The index has warned of it.
                m_filesByStem.emplace(testFileStem(path), File{path, true});
            }
        }
    }
}

void DefinedNames::readFile(const std::string& path, bool inRepository, std::string_view text)
{
    constexpr std::array signs{"setattr(", "globals()[", "locals()[", "metaclass=", "exec("};
    File file{path, std::ranges::any_of(signs, [&](auto sign) { return contains(text, sign); }),
              inRepository};
    m_respellsParameters = m_respellsParameters || contains(text, "def pytest_make_parametrize_id");
    const char lineEnd = contains(text, "\n") ? '\n' : '\r';
    for (std::size_t at = byteOrderMarkSize(text); at < text.size();) {
        while (at < text.size() && (text[at] == ' ' || text[at] == '\t'))
            ++at;
        if (const auto rest = text.substr(at); !rest.empty() && mayStartDefinition(rest))
            readLine(rest, file);
        at = std::min(text.find(lineEnd, at), text.size()) + 1;
    }
    for (const std::string_view maker : {"type(", "new_class("}) {
        for (auto at = placeOf(maker, text); at != text.npos; at = placeOf(maker, text, at + 1)) {
            const auto quote = text.find_first_not_of(" \t\r\n", at + maker.size());
            if (quote != text.npos && (text[quote] == '"' || text[quote] == '\''))
                m_classes.emplace(nameAtStart(text.substr(quote + 1)), Class{file.path, {"?"}});
        }
    }
    m_filesByStem.emplace(testFileStem(path), std::move(file));
}

/// `rest` runs from the start of the line to the end of the file.
void DefinedNames::readLine(std::string_view rest, File& file)
{
    const auto takeWord = [&rest] {
        const auto word = nameAtStart(rest);
        rest.remove_prefix(static_cast<std::size_t>(word.data() - rest.data()) + word.size());
        return word;
    };
    auto first = takeWord();
    first = first == "async" ? takeWord() : first;
    if (first == "def") {
        addTest(takeWord());
    } else if (first == "class") {
        const auto name = takeWord();
        m_classes.emplace(name, Class{file.path, basesIn(rest)});
    } else if (first == "from" || first == "import") {
        const auto line = firstLine(rest);
        const auto statement = contains(line, "(") ? rest.substr(0, rest.find(')')) : line;
        std::vector<std::string>* classes = nullptr;
        for (const auto word : split(statement, " \t\r\n,;()")) {
            if (const auto name = afterLast(word, '.'); name.starts_with("test_"))
                classes = &file.imports[std::string(name)];
            else if (classes && contains(word, "Test") && !tellsNothing(word))
                classes->emplace_back(word);
        }
    } else if (rest.starts_with(" = ") || rest.starts_with('=')) {
        addTest(first);
        if (contains(first, "Test"))
            m_classes.emplace(first, Class{file.path, {"?"}});
    }
}

void DefinedNames::addTest(std::string_view name)
{
    if (!name.starts_with("test") || !m_functions.emplace(name).second)
        return;
    const auto lower = lowered(name);
    for (std::size_t at = 0; at != lower.npos; at = lower.find("test", at + 1))
        m_tests.insert(lower.substr(at));
}

void DefinedNames::addReported(std::string_view className, std::string_view name)
{
    m_reported.insert(lowered(name));
    m_reportedClasses.emplace(className);
}

bool DefinedNames::hasFile(std::string_view path) const
{
    const auto [first, end] = m_filesByStem.equal_range(testFileStem(path));
    return std::any_of(first, end,
                       [&](const auto& file) { return isSameTestFile(path, file.second.path); });
}

bool DefinedNames::mayGenerate(std::string_view name) const
{
    const auto lower = lowered(name);
    if (hasNameStartingWith(m_tests, lower) || hasNameStartingWith(m_reported, lower))
        return true;
    // A generator may put words before a function's name as well as after it.
    for (auto at = lower.find("test"); at != lower.npos; at = lower.find("test", at + 1)) {
        const auto tail = std::string_view(lower).substr(at);
        for (std::size_t size = 5; size <= tail.size(); ++size) {
            if ((size == tail.size() || !isLower(tail[size]))
                && m_tests.contains(tail.substr(0, size)))
                return true;
        }
    }
    return false;
}

std::vector<std::string_view> DefinedNames::classesBehind(std::string_view name) const
{
    std::vector<std::string_view> found;
    const auto add = [&](std::string_view part) {
        if (const auto known = m_classes.find(part); known != m_classes.end())
            found.emplace_back(known->first);
    };
    // A list may write a version or a module before the class.
    const auto last = name.substr(name.find_last_of("-.:/") + 1);
    add(last);
    add(splitClass(last).stem);
    if (!found.empty())
        return found;
    for (auto at = m_classes.lower_bound(name);
         at != m_classes.end() && at->first.starts_with(name); ++at)
        found.emplace_back(at->first);
    for (std::size_t begin = 0; begin < name.size(); ++begin) {
        for (std::size_t end = begin + 1; !isLower(name[begin]) && end <= name.size(); ++end) {
            const auto part = name.substr(begin, end - begin);
            if ((end == name.size() || !isLower(name[end])) && containsCaseBlind(part, "test")
                && !tellsNothing(part))
                add(part);
        }
    }
    if (const auto ran = m_reportedClasses.find(name); ran != m_reportedClasses.end())
        found.emplace_back(*ran);
    return found;
}

bool DefinedNames::classMayHideTests(std::string_view name) const
{
    std::set<std::string> stems;
    std::set<std::string_view> seen;
    const auto [first, end] = m_classes.equal_range(name);
    return lacksBase(name, seen) || std::any_of(first, end, [&](const auto& one) {
               return stemMayHideTests(testFileStem(one.second.path), stems);
           });
}

bool DefinedNames::fileMayHideTests(std::string_view path) const
{
    std::set<std::string> seen;
    return stemMayHideTests(testFileStem(path), seen);
}

bool DefinedNames::stemMayHideTests(const std::string& stem, std::set<std::string>& seen) const
{
    if (!seen.insert(stem).second)
        return false;
    const auto [first, end] = m_filesByStem.equal_range(stem);
    return first == end || std::any_of(first, end, [&](const auto& one) {
               const File& file = one.second;
               return file.makesTests || std::ranges::any_of(file.imports, [&](const auto& wanted) {
                          return lacksImport(file, wanted.first, wanted.second)
                                 || stemMayHideTests(testFileStem(wanted.first), seen);
                      });
           });
}

/// In some other folder, a vendor may have a namesake of the upstream file that it imports.
bool DefinedNames::lacksImport(const File& importer, const std::string& module,
                               const std::vector<std::string>& classes) const
{
    const auto isModule = [&](const auto& one) {
        return afterLast(one.second.path, '/') == module + ".py";
    };
    const auto isInSight = [&](const auto& one) {
        const File& file = one.second;
        return isModule(one)
               && (!file.inRepository || importer.path.starts_with(beforeLast(file.path, '/')));
    };
    const auto [first, end] = m_filesByStem.equal_range(testFileStem(module));
    return std::none_of(first, end, isInSight)
           || std::ranges::any_of(classes, [&](const std::string& name) {
                  const auto [firstClass, endOfClasses] = m_classes.equal_range(name);
                  return std::none_of(firstClass, endOfClasses, isModule);
              });
}

bool DefinedNames::lacksBase(std::string_view name, std::set<std::string_view>& seen) const
{
    if (name == "TestCase" || name == "object" || !seen.insert(name).second)
        return false;
    const auto [first, end] = m_classes.equal_range(name);
    return first == end || std::any_of(first, end, [&](const auto& one) {
               return std::ranges::any_of(one.second.bases, [&](const std::string& base) {
                   return lacksBase(base, seen);
               });
           });
}

} // namespace crosshatch
