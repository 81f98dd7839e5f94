#include "importers/python/parser_memory.h"

#include <tree_sitter/api.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <memory>

namespace crosshatch::python {
namespace {

/// Each allocation is a word with its size in bytes, and then its own words.
using Word = std::size_t;
constexpr std::size_t wordsInBlock = (std::size_t{4} << 20) / sizeof(Word);

struct Block {
    Word* begin = nullptr;
    Word* next = nullptr;
    Word* end = nullptr;
    bool hasOverflowed = false;

    bool holds(const void* bytes) const
    {
        return std::less<const void*>()(begin, bytes)
               && std::less_equal<const void*>()(bytes, next);
    }
};

/// Empty outside a parse.
thread_local Block parserBlock;

void* allocateForParser(std::size_t bytes)
{
    const std::size_t words = 2 + bytes / sizeof(Word);
    if (words > static_cast<std::size_t>(parserBlock.end - parserBlock.next)) {
        parserBlock.hasOverflowed = true;
        return std::malloc(bytes);
    }
    Word* size = parserBlock.next;
    *size = bytes;
    parserBlock.next += words;
    return size + 1;
}

void* allocateZeroedForParser(std::size_t count, std::size_t size)
{
    return std::memset(allocateForParser(count * size), 0, count * size);
}

void* reallocateForParser(void* old, std::size_t bytes)
{
    if (!old)
        return allocateForParser(bytes);
    if (!parserBlock.holds(old))
        return std::realloc(old, bytes);
    return std::memcpy(allocateForParser(bytes), old, std::min(bytes, static_cast<Word*>(old)[-1]));
}

void freeForParser(void* bytes)
{
    if (!parserBlock.holds(bytes))
        std::free(bytes);
}

} // namespace

ParserMemory::ParserMemory()
{
    [[maybe_unused]] static const bool isInstalled = [] {
        ts_set_allocator(allocateForParser, allocateZeroedForParser, reallocateForParser,
                         freeForParser);
        return true;
    }();
    thread_local const auto words = std::make_unique_for_overwrite<Word[]>(wordsInBlock);
    parserBlock = {words.get(), words.get(), words.get() + wordsInBlock};
}

ParserMemory::~ParserMemory()
{
    parserBlock = {};
}

bool ParserMemory::hasOverflowed() const
{
    return parserBlock.hasOverflowed;
}

} // namespace crosshatch::python
