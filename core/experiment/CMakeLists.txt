ffti_add_library(ffti_experiment .)
target_link_libraries(ffti_experiment PUBLIC ffti_diagnosis ffti_engines ffti_io Qt6::Core)
