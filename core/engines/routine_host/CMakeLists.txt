add_executable(fft-inspector-routine main.cpp guarded_buffer.cpp)
target_include_directories(fft-inspector-routine PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(fft-inspector-routine PRIVATE ${CMAKE_DL_LIBS})
install(TARGETS fft-inspector-routine DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/fft-inspector)
