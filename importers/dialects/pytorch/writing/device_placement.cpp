#include "importers/dialects/pytorch/writing/device_placement.h"

#include "models/domain/text.h"
#include "models/patch/python/brackets.h"
#include "models/patch/python/python_text.h"
#include "models/patch/test_places.h"
#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Node;
using Home = PlacelessTensor::Home;

/// Into arguments or parameters: before `requires_grad=` and `**`, else last.
Edit addKeyword(const Node& list, const SourceFilePtr& file, const std::string& keyword)
{
    const std::string_view text = file->text;
    if (list.type == "generator_expression")
        return replacement(locate(list, file),
                           "(" + dedented(list.text, "") + ", " + keyword + ")");
    const Brackets brackets(list, text);
    if (brackets.items.empty())
        return insertion(file, brackets.closer, keyword);
    const auto next = std::ranges::find_if(brackets.items, [](const Brackets::Item& item) {
        return item.node->text.starts_with("requires_grad=") || item.node->text.starts_with("**");
    });
    const Brackets::Item& neighbour = next == brackets.items.end() ? brackets.items.back() : *next;
    const auto indent = indentAt(text, neighbour.begin);
    const bool hasOwnLine = startsLine(text, neighbour.begin) && neighbour.comma
                            && endsLine(text, *neighbour.comma + 1);
    if (next != brackets.items.end())
        return insertion(file, neighbour.begin, keyword + (hasOwnLine ? ",\n" + indent : ", "));
    return hasOwnLine ? insertion(file, lineEnd(text, *neighbour.comma), indent + keyword + ",\n")
                      : insertion(file, neighbour.end, ", " + keyword);
}

class DevicePlacer {
public:
    DevicePlacer(const GeneratedTest& test, Draft& draft, SyntaxTrees& syntax)
        : m_test(test), m_draft(draft), m_syntax(syntax)
    {
    }

    bool place(const PlacelessTensor& tensor)
    {
        if ((tensor.home == Home::Test && !tensor.isNeededOnCpu)
            || (tensor.home == Home::SetUp && isTheTestsAlone(tensor)))
            return placeAtCreation(tensor);
        // Other tests or other lines share it, and may need it where it is.
        for (const Location& use : tensor.uses) {
            const auto device = deviceNameAt(use, m_test, m_draft, m_syntax);
            if (device.empty())
                return false;
            m_draft.edits.push_back(insertion(use.file, use.end, ".to(" + device + ")"));
            if (tensor.kind == PlacelessTensor::Kind::Module)
                break;
        }
        return !tensor.uses.empty();
    }

private:
    /// Or the test needs the very tensor, whose copy would get no gradient.
    bool isTheTestsAlone(const PlacelessTensor& tensor) const
    {
        if (tensor.uses.empty() || contains(tensor.call.text(), "requires_grad"))
            return true;
        const Location& own = m_test.function->location;
        const auto variable = tensor.uses.front().text();
        return std::ranges::none_of(m_test.testClass->functions, [&](const TestFunction& other) {
            return other.location != own && contains(other.location.text(), variable);
        });
    }

    bool placeAtCreation(const PlacelessTensor& tensor)
    {
        const auto isEditable = [](const PlacelessTensor::Step& step) {
            return step.call.file->inRepository;
        };
        if (!tensor.call.file->inRepository || !std::ranges::all_of(tensor.steps, isEditable))
            return false;
        auto device = tensor.steps.empty()
                          ? deviceAtCreation(tensor.call)
                          : deviceNameAt(tensor.steps.front().call, m_test, m_draft, m_syntax);
        if (device.empty())
            return false;
        // Helpers get a parameter whose default leaves their other callers on the CPU.
        for (const auto& [call, function] : tensor.steps) {
            const Node& helper = m_syntax.nodeAt(function);
            if (!takesParameter(helper, "device")) {
                m_draft.edits.push_back(
                    addKeyword(*helper.child("parameters"), function.file,
                               "device=" + PythonText(*function.file).string("cpu")));
                m_draft.edits.push_back(addKeyword(*m_syntax.nodeAt(call).child("arguments"),
                                                   call.file, "device=" + device));
            }
            device = "device";
        }
        const Location& call = tensor.call;
        if (tensor.saysCpu)
            m_draft.edits.push_back(
                replacement(locate(*keywordArgument(m_syntax.nodeAt(call), "device"), call.file),
                            "device=" + device));
        else if (tensor.kind == PlacelessTensor::Kind::Factory)
            m_draft.edits.push_back(addKeyword(*m_syntax.nodeAt(call).child("arguments"), call.file,
                                               "device=" + device));
        else
            m_draft.edits.push_back(insertion(call.file, call.end, ".to(" + device + ")"));
        return true;
    }

    /// A pass of a module or an autograd function creates where its input is.
    std::string deviceAtCreation(const Location& call)
    {
        for (const Node* node : m_syntax.pathTo(call)) {
            const Node* parameters =
                node->type == "function_definition"
                        && (node->textOf("name") == "forward" || node->textOf("name") == "backward")
                    ? node->child("parameters")
                    : nullptr;
            if (parameters && parameters->children.size() > 1
                && !parameters->children[1].text.starts_with('*')) {
                const Node& input = parameters->children[1];
                return std::string((input.children.empty() ? input : input.children[0]).text)
                       + ".device";
            }
        }
        return deviceNameAt(call, m_test, m_draft, m_syntax);
    }

    const GeneratedTest& m_test;
    Draft& m_draft;
    SyntaxTrees& m_syntax;
};

} // namespace

DevicePlacement placeOnDevice(const GeneratedTest& test, std::span<const PlacelessTensor> tensors,
                              SyntaxTrees& syntax)
{
    DevicePlacement placement;
    const auto place = placeToDecorate({test}, syntax);
    DevicePlacer placer(test, placement.draft, syntax);
    std::set<std::string_view> names;
    for (const PlacelessTensor& tensor : tensors) {
        if (place && placer.place(tensor))
            names.insert(afterLast(tensor.callee, '.'));
        else
            placement.left.push_back(tensor.call);
    }
    if (names.empty())
        return {{}, std::move(placement.left)};
    placement.draft.key = "device " + place->key;
    placement.draft.description =
        "Move " + joined(names, ", ") + " to the device in " + place->name;
    return placement;
}

} // namespace crosshatch
