#include "models/domain/json_string.h"

#include "models/domain/text.h"
#include "models/domain/utf8.h"

#include <unicode/utf16.h>

#include <algorithm>

namespace crosshatch {

// JSON libraries leave U+0085, U+2028 and U+2029 raw, at which some readers of JSON Lines break a
// line, and C1 controls, on which terminals act.
void appendJsonString(std::string& json, std::string_view text, bool asciiOnly)
{
    json += '"';
    const auto needsCare = [](char c) { return c < ' ' || c > '~' || c == '"' || c == '\\'; };
    for (;;) {
        const auto plain =
            static_cast<std::size_t>(std::ranges::find_if(text, needsCare) - text.begin());
        json.append(text.substr(0, plain));
        text.remove_prefix(plain);
        if (text.empty())
            break;
        const auto [value, length] = firstCodePoint(text);
        if (length == 0)
            json += "\\ufffd";
        else if (value == '"' || value == '\\')
            json += {'\\', text[0]};
        else if (value == '\n' && !asciiOnly)
            json += "\\n";
        else if (value >= 0xA0 && value != 0x2028 && value != 0x2029 && !asciiOnly)
            json += text.substr(0, length);
        else if (U_IS_BMP(value))
            json += "\\u" + hexDigits(value, 4);
        else
            json += "\\u" + hexDigits(U16_LEAD(value), 4) + "\\u" + hexDigits(U16_TRAIL(value), 4);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    json += '"';
}

} // namespace crosshatch
