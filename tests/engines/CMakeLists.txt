ffti_add_tests(ffti_engines)

# Stand-ins for the tests alone: they are never installed, and the program never looks for them.
add_executable(fake-worker fake_worker.cpp)
target_include_directories(fake-worker PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(fake-worker PRIVATE ffti_worker_channel)
add_dependencies(worker_client_test fake-worker)

if(TARGET fft-inspector-cufft)
  add_library(mock-driver MODULE mock_driver.cpp)
  target_link_libraries(mock-driver PRIVATE CUDA::toolkit)
  set_target_properties(mock-driver PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  add_dependencies(worker_client_test mock-driver)
endif()
