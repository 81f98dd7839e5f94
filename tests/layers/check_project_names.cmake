# Fails if a file under ROOT names PyTorch, a part of it or a vendor outside that dialect's folder
# and the list of dialects.
cmake_minimum_required(VERSION 3.25)

set(patterns app/*.h app/*.cpp importers/*.h importers/*.cpp models/*.h models/*.cpp views/*.h views/*.cpp)
list(TRANSFORM patterns PREPEND "${ROOT}/")
file(GLOB_RECURSE files RELATIVE "${ROOT}" ${patterns})
list(FILTER files EXCLUDE REGEX "^importers/dialects/(pytorch/|dialects\\.cpp)")
set(names "[Tt]orch|TORCH|[Dd]ynamo|DYNAMO|[Ii]nductor|INDUCTOR|[Oo]p[Ii]nfo|[Aa]scend[^i]|xla|Xla|XLA"
    "|[^a-z]hud|Hud|HUD|[Pp]rivate[Uu]se|PRIVATEUSE|xpu[-_](ops|issue|list)")
list(JOIN names "" names)
foreach(file IN LISTS files)
    file(READ "${ROOT}/${file}" text)
    if(text MATCHES "${names}")
        message(SEND_ERROR "${file}: names a project: ${CMAKE_MATCH_0}")
    endif()
endforeach()
