# SPDX-License-Identifier: MIT
# Only this folder is on the include path, so nothing under the GPL can slip in.

add_library(ffti_worker_channel STATIC channel.cpp)
target_link_libraries(ffti_worker_channel PUBLIC Threads::Threads)

# It needs no CUDA toolkit: NVIDIA's libraries are found and loaded at run time.
add_executable(fft-inspector-cufft main.cpp gpu.cpp library_choice.cpp library_places.cpp nvidia.cpp plan_cache.cpp)
set_target_properties(fft-inspector-cufft PROPERTIES UNITY_BUILD ${FFTI_UNITY} UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(fft-inspector-cufft PRIVATE ffti_worker_channel ${CMAKE_DL_LIBS})
install(TARGETS fft-inspector-cufft DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/fft-inspector)
