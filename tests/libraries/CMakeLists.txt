ffti_add_tests(ffti_experiment)
add_dependencies(like_test fft-inspector)
target_compile_definitions(c_code_test PRIVATE FFTI_C_COMPILER="${CMAKE_C_COMPILER}")
