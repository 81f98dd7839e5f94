#include "tests/system/pulling/actions_run.h"

#include "models/documents/json_object.h"

namespace crosshatch {

ActionsRunTest::ActionsRunTest()
{
    m_options.target = "7";
    m_options.project = "acme/widgets";
    m_service.serve(m_run, m_about);
}

std::string ActionsRunTest::artifact(int id, const std::string& name, const std::string& zip,
                                     std::size_t listedSize)
{
    const auto path = "/repos/acme/widgets/actions/artifacts/" + std::to_string(id) + "/zip";
    const auto blob = "/blob/" + std::to_string(id);
    m_service.answer(path, {{"", 302, {{"Location", m_storage.url() + blob + "?sig=SIGNATURE"}}}});
    m_storage.serve(blob, zip);
    return JsonObject()
        .add("id", static_cast<std::uint64_t>(id))
        .add("name", name)
        .add("size_in_bytes", listedSize > 0 ? listedSize : zip.size())
        .add("archive_download_url", m_service.url() + path)
        .text();
}

void ActionsRunTest::listPages(const std::vector<std::string>& pages)
{
    const auto link = "<" + m_service.url() + m_run + "/artifacts?per_page=100&page=";
    m_service.handle(m_run + "/artifacts", [pages, link](const MockRequest& request) {
        const auto page = request.query.contains("page") ? std::stoul(request.query.at("page")) : 1;
        auto links = link + "1>; rel=\"first\"";
        if (page < pages.size())
            links += ", " + link + std::to_string(page + 1) + ">; rel=\"next\"";
        return MockReply{R"({"artifacts":[)" + pages.at(page - 1) + "]}", 200, {{"Link", links}}};
    });
}

void ActionsRunTest::offerOnePass()
{
    listPages({artifact(1, "results-cpu", m_onePass)});
}

} // namespace crosshatch
