#include "importers/history/anchors/anchor_wording.h"

#include "importers/python/site_names.h"
#include "importers/python/walk.h"
#include "models/domain/python_literals.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::lastName;
using python::Node;

class Wording {
public:
    explicit Wording(Anchor& anchor) : m_anchor(anchor) {}

    void add(const Node& node, bool isReason = false)
    {
        std::string& words = isReason ? m_anchor.reason : m_anchor.meaning;
        if (python::isString(node)) {
            addString(node, isReason);
        } else if (node.type == "call") {
            addCall(node, isReason);
        } else if (python::isCollection(node)) {
            addInAnyOrder(node, words, isReason);
        } else if (node.children.empty() || node.type == "attribute") {
            words.append(node.children.empty() ? node.text : lastName(&node)).append(" ");
        } else {
            words += node.type == "not_operator" ? "not " : "";
            for (const Node& child : node.children)
                add(child, isReason);
        }
    }

private:
    void addString(const Node& node, bool isReason)
    {
        const auto text = python::plainString(node);
        if (isReason || !text || contains(*text, " ")) {
            m_anchor.reason += text.value_or(std::string(node.text)) + " ";
        } else if (!text->empty()) {
            m_anchor.meaning += *text + " ";
            if (isKnownBackend(lowered(*text)))
                m_anchor.devices += lowered(*text) + " ";
            else if (m_anchor.isEntry && m_collections == 0)
                m_anchor.subject += *text + " ";
        }
    }

    void addInAnyOrder(const Node& collection, std::string& words, bool isReason)
    {
        const auto start = words.size();
        std::vector<std::string> items;
        ++m_collections;
        for (const Node& item : collection.children) {
            add(item, isReason);
            items.push_back(words.substr(start));
            words.resize(start);
        }
        --m_collections;
        std::ranges::sort(items);
        words += joined(items, "");
    }

    void addCall(const Node& call, bool isReason)
    {
        const Node* function = call.child("function");
        const Node* list = call.child("arguments");
        if (!function || !list)
            return;
        add(*function, isReason);
        const bool namesOperator = m_anchor.isEntry && m_calls == 0 && function->text == "skip";
        const bool endsInReason = contains(lastName(function), "kip") && !namesOperator
                                  && roleOfCall(lastName(function)) != CallRole::TakesEntries
                                  && !(m_anchor.isEntry && m_calls == 0 && !isMark(*function));
        ++m_calls;
        std::vector<const Node*> keywords;
        for (const Node& argument : list->children) {
            const bool isLastString =
                python::isString(argument) && &argument == &list->children.back();
            if (argument.type == "keyword_argument")
                keywords.push_back(&argument);
            else
                add(argument, isReason || (endsInReason && isLastString));
        }
        std::ranges::sort(keywords, {}, [](const Node* one) { return one->textOf("name"); });
        for (const Node* keyword : keywords) {
            const auto name = keyword->textOf("name");
            if (const Node* value = keyword->child("value"))
                add(*value, isReason || name == "reason" || name == "msg");
        }
        --m_calls;
    }

    /// As an item, this is a decorator with a reason, and no helper that names an operator.
    static bool isMark(const Node& function)
    {
        return contains(function.text, "unittest.") || contains(function.text, "mark.")
               || contains(function.text, "If") || contains(function.text, "Unless");
    }

    Anchor& m_anchor;
    int m_calls = 0;
    int m_collections = 0;
};

} // namespace

void addWording(Anchor& anchor, const Node& expression)
{
    Wording(anchor).add(expression);
}

std::string keyWording(const Node& key)
{
    if (key.type == "subscript" && key.child("value") && key.child("subscript"))
        return keyWording(*key.child("value")) + "/" + keyWording(*key.child("subscript"));
    if (!python::isCollection(key))
        return python::plainString(key).value_or(std::string(key.text));
    std::vector<std::string> parts;
    parts.reserve(key.children.size());
    for (const Node& part : key.children)
        parts.push_back(keyWording(part));
    return joined(parts, "/");
}

} // namespace crosshatch
