#include "models/suite/list_rules.h"

#include "models/suite/device_naming.h"
#include "models/suite/first_answer.h"
#include "models/suite/name_parts.h"
#include "models/suite/test_identity.h"

namespace crosshatch {

std::string keyOfName(std::string_view name)
{
    return std::string(name);
}

std::string keyOfClass(std::string_view className)
{
    return "class " + std::string(className);
}

std::string keyOfFile(std::string_view file)
{
    return "file " + testFileStem(file);
}

std::string keyOfOperator(std::string name)
{
    // Tables and test names join words differently.
    std::erase_if(name, [](char c) { return c == '.' || c == '_'; });
    return "op " + name;
}

std::string keyOfEveryTest()
{
    return "";
}

std::vector<std::string> keysOf(const ListedTest& test)
{
    std::vector keys{keyOfEveryTest(), keyOfName(test.name), keyOfClass(test.className),
                     keyOfFile(test.file),
                     keyOfOperator(std::string(factOr(test.facts, fact::op)))};
    if (const auto shorter = firstAnswerOf<&Dialect::devices, &DeviceNaming::shortName>(test.name);
        !shorter.empty())
        keys.push_back(keyOfName(shorter));
    addKeysOfParts(test.name, keys);
    addKeysOfParts(test.className, keys);
    return keys;
}

std::string qualifiedName(const SkipList& /*list*/, const ListEntry& entry)
{
    return entry.qualifier + (entry.qualifier.empty() ? "" : ".") + entry.name;
}

std::string nodeIdOfEntry(const SkipList& /*list*/, const ListEntry& entry)
{
    return entry.qualifier + (entry.name.empty() ? "" : "::") + entry.name;
}

std::string writtenName(const SkipList& /*list*/, const ListEntry& entry)
{
    return entry.name + " " + entry.qualifier;
}

} // namespace crosshatch
