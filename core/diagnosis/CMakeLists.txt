ffti_add_library(ffti_diagnosis .)
target_link_libraries(ffti_diagnosis PUBLIC ffti_numerics PRIVATE ffti_engines)
