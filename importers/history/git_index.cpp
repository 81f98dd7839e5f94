#include "importers/history/git_index.h"

#include "importers/history/folder_tree.h"
#include "importers/history/git_handles.h"
#include "models/suite/unreadable_source.h"

#include <algorithm>

// The layout is that of gitformat-index(5), versions 2 to 4.
namespace crosshatch {
namespace {

constexpr std::size_t indexIdSize = 20;

struct IndexEntry {
    std::string path;
    git_oid id{};
    std::uint32_t mode = 0;
    bool skipsWorktree = false;
};

class IndexBytes {
public:
    IndexBytes(std::string_view bytes, std::string file) : m_rest(bytes), m_file(std::move(file)) {}

    std::size_t left() const { return m_rest.size(); }
    void require(bool holds) const
    {
        if (!holds)
            throw Error(m_file, "git's index is damaged, or of an unknown version");
    }
    std::string_view take(std::size_t size)
    {
        require(size <= m_rest.size());
        const auto taken = m_rest.substr(0, size);
        m_rest.remove_prefix(size);
        return taken;
    }
    std::uint64_t number(std::size_t size)
    {
        std::uint64_t value = 0;
        for (const unsigned char byte : take(size))
            value = value << 8 | byte;
        return value;
    }
    std::uint64_t varyingNumber()
    {
        std::uint64_t byte = number(1);
        std::uint64_t value = byte & 0x7f;
        while (byte > 0x7f) {
            byte = number(1);
            value = (value + 1) << 7 | (byte & 0x7f);
        }
        return value;
    }
    git_oid id()
    {
        git_oid value{};
        std::ranges::copy(take(indexIdSize), value.id);
        return value;
    }
    std::string_view text()
    {
        const auto value = take(m_rest.find('\0'));
        take(1);
        return value;
    }
    /// The set bits of an EWAH bitmap, none of which may lie at or past `limit`.
    std::vector<std::size_t> bitmap(std::size_t limit)
    {
        take(4);
        IndexBytes words(take(number(4) * 8), m_file);
        take(4);
        std::vector<std::size_t> bits;
        const auto add = [&](std::size_t bit) {
            require(bit < limit);
            bits.push_back(bit);
        };
        for (std::size_t at = 0; words.left() > 0;) {
            const auto marker = words.number(8);
            const auto runEnd = at + (marker >> 1 & 0xffffffff) * 64;
            for (; (marker & 1) != 0 && at < runEnd; ++at)
                add(at);
            at = runEnd;
            for (auto literals = marker >> 33; literals > 0; --literals) {
                const auto word = words.number(8);
                for (int bit = 0; bit < 64; ++bit, ++at) {
                    if ((word >> bit & 1) != 0)
                        add(at);
                }
            }
        }
        return bits;
    }

private:
    std::string_view m_rest;
    std::string m_file;
};

std::vector<IndexEntry> entriesIn(IndexBytes& bytes)
{
    constexpr std::uint64_t hasMoreFlags = 0x4000;
    constexpr std::uint64_t skipWorktree = 0x4000;
    bytes.require(bytes.take(4) == "DIRC");
    const auto version = bytes.number(4);
    bytes.require(version >= 2 && version <= 4);
    std::vector<IndexEntry> entries;
    std::string path;
    for (auto count = bytes.number(4); count > 0; --count) {
        const auto start = bytes.left();
        IndexEntry& entry = entries.emplace_back();
        bytes.take(24);
        entry.mode = static_cast<std::uint32_t>(bytes.number(4));
        bytes.take(12);
        entry.id = bytes.id();
        if ((bytes.number(2) & hasMoreFlags) != 0)
            entry.skipsWorktree = (bytes.number(2) & skipWorktree) != 0;
        // Version 4 says how much of the path before to drop, and pads nothing.
        const auto dropped = version == 4 ? bytes.varyingNumber() : path.size();
        bytes.require(dropped <= path.size());
        path.resize(path.size() - dropped);
        entry.path = path += bytes.text();
        if (version < 4)
            bytes.take((8 - (start - bytes.left()) % 8) % 8);
    }
    return entries;
}

/// A split index holds only its differences from a shared one. Replacements come first, unnamed.
std::vector<IndexEntry> withSharedIndex(std::vector<IndexEntry> own, IndexBytes link,
                                        const std::filesystem::path& gitFolder)
{
    const git_oid id = link.id();
    if (git_oid_is_zero(&id))
        return own;
    const auto name = "sharedindex." + git::hex(id);
    const auto text = FolderTree(gitFolder).read(name).value_or("");
    IndexBytes bytes(text, gitFolder / name);
    auto shared = entriesIn(bytes);
    auto next = own.begin();
    if (link.left() > 0) {
        const auto deleted = link.bitmap(shared.size());
        for (const std::size_t at : link.bitmap(shared.size())) {
            link.require(next != own.end());
            next->path = std::move(shared[at].path);
            shared[at] = std::move(*next++);
        }
        for (const std::size_t at : deleted)
            shared[at].path.clear();
    }
    std::erase_if(shared, [](const IndexEntry& entry) { return entry.path.empty(); });
    shared.insert(shared.end(), next, own.end());
    return shared;
}

std::vector<IndexEntry> readIndex(const std::filesystem::path& gitFolder)
{
    const auto text = FolderTree(gitFolder).read("index");
    if (!text)
        return {};
    IndexBytes bytes(*text, gitFolder / "index");
    auto entries = entriesIn(bytes);
    while (bytes.left() > indexIdSize) {
        const auto name = bytes.take(4);
        const auto extension = bytes.take(bytes.number(4));
        if (name == "link")
            entries =
                withSharedIndex(std::move(entries), {extension, gitFolder / "index"}, gitFolder);
    }
    bytes.require(bytes.left() == indexIdSize);
    return entries;
}

void addTracked(const Repository& repository, const IndexEntry& entry, TrackedFiles& files)
{
    if (entry.mode == GIT_FILEMODE_COMMIT)
        return;
    if (entry.mode != GIT_FILEMODE_TREE) {
        files[entry.path] = {git::hex(entry.id), entry.mode, entry.skipsWorktree};
        return;
    }
    // A sparse index has one entry, which ends in a slash, for a folder that is left out.
    const auto tree = git::make<git::Tree>(git_tree_lookup, repository.handle(), &entry.id);
    if (!tree)
        throw UnreadableSource(entry.path,
                               "is outside the sparse checkout, and this clone lacks its list of "
                               "files; fetch it with `git sparse-checkout add`");
    for (std::size_t at = 0; at < git_tree_entrycount(tree.get()); ++at) {
        const git_tree_entry* inner = git_tree_entry_byindex(tree.get(), at);
        const git_filemode_t mode = git_tree_entry_filemode(inner);
        addTracked(
            repository,
            {entry.path + git_tree_entry_name(inner) + (mode == GIT_FILEMODE_TREE ? "/" : ""),
             *git_tree_entry_id(inner), mode, true},
            files);
    }
}

} // namespace

TrackedFiles trackedFilesOf(const Repository& repository)
{
    TrackedFiles files;
    for (const IndexEntry& entry : readIndex(git_repository_path(repository.handle())))
        addTracked(repository, entry, files);
    return files;
}

} // namespace crosshatch
