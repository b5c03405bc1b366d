ffti_add_library(ffti_numerics support array signals analysis)
target_link_libraries(ffti_numerics PUBLIC fmt::fmt Threads::Threads)

add_subdirectory(engines)
add_subdirectory(io)
add_subdirectory(diagnosis)
add_subdirectory(experiment)
add_subdirectory(tools)
add_subdirectory(teaching)
