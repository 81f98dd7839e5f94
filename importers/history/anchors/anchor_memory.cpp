#include "importers/history/anchors/anchor_memory.h"

#include "importers/history/anchors/anchors.h"
#include "importers/python/idle_bodies.h"
#include "importers/python/source_pieces.h"

#include <algorithm>
#include <map>

namespace crosshatch {
namespace {

/// Moves an anchor from the code of a piece to its file.
void placeInFile(Anchor& anchor, const python::SourcePiece& piece, std::string_view code,
                 std::string_view file)
{
    const auto offsetOf = [&](std::string_view part) {
        return static_cast<std::uint32_t>(part.data() - file.data());
    };
    const auto moved = [&](std::size_t offset) {
        return static_cast<std::uint32_t>(offsetOf(piece.text) + offset - piece.opening.size());
    };
    anchor.begin = moved(anchor.begin);
    anchor.end = moved(anchor.end);
    if (!anchor.guardText.empty())
        anchor.guardText =
            file.substr(moved(anchor.guardText.data() - code.data()), anchor.guardText.size());
    if (anchor.ownerEnd > piece.opening.size() + piece.text.size()) {
        anchor.ownerBegin = offsetOf(piece.outer);
        anchor.ownerEnd = anchor.ownerBegin + static_cast<std::uint32_t>(piece.outer.size());
    } else if (anchor.ownerEnd > 0) {
        anchor.ownerBegin = moved(anchor.ownerBegin);
        anchor.ownerEnd = moved(anchor.ownerEnd);
    }
}

/// They hold no anchors.
std::string withoutIdleBodies(std::string_view code)
{
    std::string rest;
    std::uint32_t copied = 0;
    for (const auto [begin, end] : python::idleBodies(code)) {
        rest.append(code.substr(copied, begin - copied)).append("pass");
        copied = end;
    }
    return rest.append(code.substr(copied));
}

} // namespace

AnchorFile AnchorMemory::anchorsOf(std::string_view source)
{
    const auto pieces = python::piecesOf(source);
    if (pieces.size() == 1)
        return pythonAnchors(source);
    AnchorFile file;
    for (const python::SourcePiece& piece : pieces) {
        const auto known = parsed(piece.code());
        const auto& [code, found] = *known;
        // It may be the cut that is at fault.
        if (found.partial)
            return pythonAnchors(source);
        for (const Anchor& anchor : found.anchors) {
            if (anchor.begin >= piece.opening.size())
                placeInFile(file.anchors.emplace_back(anchor), piece, code, source);
        }
        file.owners.insert(found.owners.begin(), found.owners.end());
    }
    return file;
}

std::string AnchorMemory::removedBy(const std::string& change,
                                    const std::function<std::string()>& find)
{
    std::unique_lock lock(m_mutex);
    if (const auto known = m_removed.find(change); known != m_removed.end())
        return known->second;
    lock.unlock();
    auto code = find();
    lock.lock();
    makeRoomFor(change.size() + code.size());
    m_removed.emplace(change, code);
    return code;
}

std::shared_ptr<const AnchorMemory::ParsedPiece> AnchorMemory::parsed(std::string code)
{
    std::unique_lock lock(m_mutex);
    if (const auto known = m_pieces.find(code); known != m_pieces.end())
        return known->second;
    lock.unlock();
    const auto piece = std::make_shared<ParsedPiece>(ParsedPiece{std::move(code)});
    piece->found = pythonAnchors(piece->code);
    lock.lock();
    makeRoomFor(piece->code.size() + piece->found.anchors.size() * 2 * sizeof(Anchor));
    m_pieces.emplace(piece->code, piece);
    return piece;
}

void AnchorMemory::makeRoomFor(std::size_t bytes)
{
    constexpr std::size_t mostBytes = std::size_t{24} << 20;
    m_bytes += bytes;
    if (m_bytes <= mostBytes)
        return;
    m_pieces.clear();
    m_removed.clear();
    m_bytes = bytes;
}

std::string removedCode(std::string_view before, std::string_view after)
{
    const auto pieces = python::piecesOf(before);
    if (pieces.size() == 1)
        return std::string(before);
    std::map<std::pair<std::string_view, std::string_view>, int> kept;
    for (const python::SourcePiece& piece : python::piecesOf(after))
        ++kept[{piece.text, piece.opening}];
    std::string code;
    for (const python::SourcePiece& piece : pieces) {
        if (--kept[{piece.text, piece.opening}] < 0)
            code.append(piece.code()).append("\n");
    }
    return withoutIdleBodies(code);
}

} // namespace crosshatch
