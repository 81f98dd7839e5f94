#include "importers/dialects/pytorch/services/clickhouse_sql.h"

#include "models/domain/text.h"

namespace crosshatch::remote {
namespace {

/// A server that fails after its first rows has already said 200. It appends the exception: as
/// text, as a last row, or between markers, depending on its version.
std::string exceptionIn(const Reply& reply)
{
    const std::string_view text = trimmed(reply.tail.empty() ? reply.body : reply.tail);
    const auto lastLine = afterLast(text, '\n');
    if (const auto row = Json::parse(lastLine))
        return (*row)["exception"].string();
    const auto mention = text.find("DB::Exception", text.rfind("}\n") + 1);
    if (mention == std::string_view::npos)
        return {};
    const auto start = text.rfind("Code: ", mention);
    return std::string(firstLine(text.substr(start == std::string_view::npos ? mention : start)));
}

} // namespace

std::string sqlText(std::string_view text)
{
    std::string literal = "'";
    for (const char c : text) {
        literal += isAlphanumeric(c) ? std::string(1, c)
                                     : "\\x" + hexDigits(static_cast<unsigned char>(c), 2);
    }
    return literal + "'";
}

Request selecting(const std::string& sql)
{
    return {.url = "/", .body = sql + " FORMAT JSONEachRow", .lastingFault = exceptionIn};
}

std::vector<Json> selectRows(const Pull& pull, const std::string& sql)
{
    const Reply reply = pull.service.send(selecting(sql));
    std::vector<Json> rows;
    for (const auto line : split(reply.body, "\r\n")) {
        const auto row = Json::parse(line);
        if (!row)
            throw pull.service.unexpected("/", "rows of JSON");
        rows.push_back(*row);
    }
    return rows;
}

bool hasTable(const Pull& pull, std::string_view database, std::string_view table)
{
    return !selectRows(pull, "SELECT name FROM system.tables WHERE database = '"
                                 + std::string(database) + "' AND name = '" + std::string(table)
                                 + "'")
                .empty();
}

TableColumns columnsOfTable(const Pull& pull, const std::string& table)
{
    TableColumns columns;
    for (const Json& column : selectRows(pull, "DESCRIBE TABLE " + table))
        columns[column["name"].string()] = column["type"].string();
    return columns;
}

} // namespace crosshatch::remote
