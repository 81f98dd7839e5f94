#include "importers/python/site_names.h"

#include "models/domain/text.h"
#include "models/suite/first_answer.h"

namespace crosshatch {

CallRole roleOfCall(std::string_view name)
{
    return firstAnswerOf<&Dialect::siteNames, &SiteNames::roleOfCall>(name);
}

SettingRole roleOfSetting(std::string_view name)
{
    return firstAnswerOf<&Dialect::siteNames, &SiteNames::roleOfSetting>(name);
}

bool mentionsSkipCode(std::string_view code)
{
    return firstAnswerOf<&Dialect::siteNames, &SiteNames::mentionsSkipCode>(code);
}

bool mentionsSkip(std::string_view code)
{
    return contains(code, "kip") || contains(code, "xfail");
}

bool mayHoldSkipCall(const python::Node& node)
{
    return mentionsSkip(node.text) || mentionsSkipCode(node.text);
}

} // namespace crosshatch
