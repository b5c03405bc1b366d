# Built on demand, by scripts/benchmark.
add_executable(fft-benchmark EXCLUDE_FROM_ALL main.cpp measure.cpp diagnosis_rows.cpp explore_rows.cpp
               export_rows.cpp gpu_rows.cpp picture_rows.cpp stock_colour_map.cpp text_rows.cpp verify_rows.cpp)
add_executable(fft-benchmark-launcher EXCLUDE_FROM_ALL launcher.cpp)
add_library(fft-benchmark-routine MODULE EXCLUDE_FROM_ALL routine.cpp)
set_target_properties(fft-benchmark-routine PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
find_package(Qt6 REQUIRED COMPONENTS PrintSupport)
find_package(QCustomPlotQt6 REQUIRED)
target_link_libraries(fft-benchmark PRIVATE ffti_window_driver QCustomPlotQt6::QCustomPlotQt6)
add_dependencies(fft-benchmark fft-inspector fft-benchmark-launcher fft-benchmark-routine)
foreach(script baseline.py cupy_baseline.py)
  configure_file(${script} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/fft-benchmark-${script} COPYONLY)
endforeach()

if(TARGET CUDA::cufft)
  add_executable(fft-benchmark-floor EXCLUDE_FROM_ALL pinned_floor.cpp)
  target_link_libraries(fft-benchmark-floor PRIVATE CUDA::cudart CUDA::cufft)
  add_dependencies(fft-benchmark fft-benchmark-floor)
endif()
