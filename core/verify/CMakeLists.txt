ffti_add_library(ffti_verify .)
target_link_libraries(ffti_verify PUBLIC ffti_experiment ffti_tools)
