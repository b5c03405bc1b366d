# SPDX-License-Identifier: MIT
# Only this folder is on the include path, so nothing under the GPL can slip in.

add_library(ffti_worker_channel STATIC channel.cpp)
target_link_libraries(ffti_worker_channel PUBLIC Threads::Threads)

if(TARGET CUDA::cufft)
  # The toolkit gives headers alone. The libraries are loaded at run time, so that the worker can say which is missing.
  add_executable(fft-inspector-cufft main.cpp gpu.cpp nvidia.cpp plan_cache.cpp)
  target_include_directories(fft-inspector-cufft SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  target_link_libraries(fft-inspector-cufft PRIVATE ffti_worker_channel ${CMAKE_DL_LIBS})
  set_target_properties(fft-inspector-cufft PROPERTIES BUILD_RPATH ${CUDAToolkit_LIBRARY_DIR}
                                                       INSTALL_RPATH ${CUDAToolkit_LIBRARY_DIR})
  install(TARGETS fft-inspector-cufft DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/fft-inspector)
endif()
