ffti_add_tests(ffti_teaching)

# The plan calls are compiled as a user would compile them.
target_compile_definitions(teaching_test PRIVATE FFTI_C_COMPILER="${CMAKE_C_COMPILER}")
if(TARGET CUDA::cufft)
  target_compile_definitions(teaching_test PRIVATE
    FFTI_CUDA_INCLUDES="$<JOIN:$<TARGET_PROPERTY:CUDA::cufft,INTERFACE_INCLUDE_DIRECTORIES>,:>")
endif()
