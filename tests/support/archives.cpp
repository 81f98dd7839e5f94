#include "tests/support/archives.h"

#include <archive.h>
#include <archive_entry.h>

#include <memory>
#include <stdexcept>

namespace crosshatch {
namespace {

std::string writeArchive(const std::string& format, const std::string& filter,
                         const PackedFiles& files, const std::string& options)
{
    std::string bytes;
    const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(),
                                                             archive_write_free);
    const auto check = [&](auto status) {
        if (status < 0)
            throw std::runtime_error(archive_error_string(writer.get()));
    };
    const auto append = [](archive*, void* target, const void* block, std::size_t size) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(block), size);
        return static_cast<la_ssize_t>(size);
    };
    check(archive_write_set_format_by_name(writer.get(), format.c_str()));
    if (!filter.empty())
        check(archive_write_add_filter_by_name(writer.get(), filter.c_str()));
    check(archive_write_set_options(writer.get(), options.c_str()));
    archive_write_set_bytes_in_last_block(writer.get(), 1);
    check(archive_write_open(writer.get(), &bytes, nullptr, append, nullptr));
    for (const auto& [path, contents] : files) {
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                             archive_entry_free);
        archive_entry_set_pathname(entry.get(), path.c_str());
        archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
        archive_entry_set_size(entry.get(), std::ssize(contents));
        check(archive_write_header(writer.get(), entry.get()));
        check(archive_write_data(writer.get(), contents.data(), contents.size()));
    }
    check(archive_write_close(writer.get()));
    return bytes;
}

} // namespace

std::string packed(const std::string& format, const PackedFiles& files, const std::string& options)
{
    return writeArchive(format, "", files, options);
}

std::string compressed(const std::string& filter, const std::string& bytes)
{
    return writeArchive("raw", filter, {{"data", bytes}}, "");
}

} // namespace crosshatch
