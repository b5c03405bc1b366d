pkg_check_modules(PCRE2 REQUIRED IMPORTED_TARGET libpcre2-8)

pkg_check_modules(MUPARSER REQUIRED IMPORTED_TARGET muparser)
ffti_add_library(ffti_numerics support array signals analysis)
target_link_libraries(ffti_numerics PUBLIC fmt::fmt Threads::Threads PRIVATE PkgConfig::PCRE2 PkgConfig::MUPARSER)

add_subdirectory(io)
add_subdirectory(engines)
add_subdirectory(libraries)
add_subdirectory(diagnosis)
add_subdirectory(experiment)
add_subdirectory(tools)
add_subdirectory(verify)
add_subdirectory(teaching)
