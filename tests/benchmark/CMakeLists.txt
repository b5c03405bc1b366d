# Built on demand, by scripts/benchmark.
add_executable(fft-benchmark EXCLUDE_FROM_ALL main.cpp measure.cpp diagnosis_rows.cpp export_rows.cpp gpu_rows.cpp
               picture_rows.cpp stock_colour_map.cpp text_rows.cpp)
add_executable(fft-benchmark-launcher EXCLUDE_FROM_ALL launcher.cpp)
target_link_libraries(fft-benchmark PRIVATE ffti_ui_plots Qt6::Widgets)
add_dependencies(fft-benchmark fft-inspector fft-benchmark-launcher)
foreach(script baseline.py cupy_baseline.py)
  configure_file(${script} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/fft-benchmark-${script} COPYONLY)
endforeach()

find_package(QCustomPlotQt6 QUIET)
if(QCustomPlotQt6_FOUND)
  find_package(Qt6 REQUIRED COMPONENTS PrintSupport)
  target_link_libraries(fft-benchmark PRIVATE QCustomPlotQt6::QCustomPlotQt6)
  set_source_files_properties(stock_colour_map.cpp PROPERTIES COMPILE_DEFINITIONS FFTI_HAS_QCUSTOMPLOT)
endif()

if(TARGET fft-inspector-cufft)
  add_executable(fft-benchmark-floor EXCLUDE_FROM_ALL pinned_floor.cpp)
  target_link_libraries(fft-benchmark-floor PRIVATE CUDA::cudart CUDA::cufft)
  add_dependencies(fft-benchmark fft-benchmark-floor)
endif()
