ffti_add_library(ffti_teaching .)
target_link_libraries(ffti_teaching PUBLIC ffti_experiment)
