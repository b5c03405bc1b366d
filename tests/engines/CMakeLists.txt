ffti_add_tests(ffti_engines)

# Stand-ins for the tests alone: they are never installed, and the program never looks for them.
add_executable(fake-worker fake_worker.cpp)
target_include_directories(fake-worker PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(fake-worker PRIVATE ffti_worker_channel)
add_dependencies(worker_client_test fake-worker)

foreach(library driver cufft)
  add_library(mock-${library} MODULE mock_${library}.cpp)
  set_target_properties(mock-${library} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  add_dependencies(cufft_library_test mock-${library})
endforeach()

if(TARGET CUDA::cufft)
  target_include_directories(cufft_library_test SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  target_compile_definitions(cufft_library_test PRIVATE FFTI_HAS_TOOLKIT)
endif()
