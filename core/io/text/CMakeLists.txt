ffti_add_library(ffti_text .)
target_link_libraries(ffti_text PUBLIC ffti_numerics)
