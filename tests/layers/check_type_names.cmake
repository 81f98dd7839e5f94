# Fails if two headers under ROOT define a type of one name. The linker would silently give both
# the inline members of one, and no layer need include both for that to happen.
cmake_minimum_required(VERSION 3.25)

file(GLOB_RECURSE headers RELATIVE "${ROOT}"
    "${ROOT}/app/*.h" "${ROOT}/importers/*.h" "${ROOT}/models/*.h" "${ROOT}/views/*.h")
foreach(header IN LISTS headers)
    file(STRINGS "${ROOT}/${header}" lines REGEX "^(namespace|class|struct|enum class) [^;]*{")
    foreach(line IN LISTS lines)
        if(line MATCHES "^namespace ([a-z:]+)")
            set(space "${CMAKE_MATCH_1}")
        elseif(line MATCHES "^(class|struct|enum class) ([A-Za-z0-9:]+)")
            set(type "${space}::${CMAKE_MATCH_2}")
            string(MAKE_C_IDENTIFIER "home of ${type}" home)
            if(DEFINED ${home})
                message(SEND_ERROR "${header}: ${type} is defined twice, also in ${${home}}")
            endif()
            set(${home} "${header}")
        endif()
    endforeach()
endforeach()
