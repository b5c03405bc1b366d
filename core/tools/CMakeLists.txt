ffti_add_library(ffti_tools .)
target_link_libraries(ffti_tools PUBLIC ffti_engines)
