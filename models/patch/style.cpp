#include "models/patch/style.h"

#include "models/domain/text.h"

namespace crosshatch {

Silencing& Silencings::add(const Target& target, const std::string& key)
{
    const auto [entry, isNew] = m_indexes.try_emplace(key, m_all.size());
    Silencing& silencing = isNew ? m_all.emplace_back(Silencing{{key}}) : m_all[entry->second];
    silencing.targets.push_back(&target);
    return silencing;
}

Silencing& Silencings::add(const Target& target, std::initializer_list<std::string_view> wordsOfKey)
{
    return add(target, joined(wordsOfKey, " "));
}

std::string describeSilencing(const std::string& subject, const Targets& targets)
{
    std::set<std::string> columns;
    std::set<Effect> effects;
    for (const Target* target : targets) {
        columns.insert(target->column);
        effects.insert(target->effect);
    }
    const char* verb = effects.size() > 1               ? "Skip or xfail "
                       : effects.contains(Effect::Skip) ? "Skip "
                                                        : "Xfail ";
    return verb + subject + " on " + joined(columns, ", ");
}

} // namespace crosshatch
