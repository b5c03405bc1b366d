pkg_check_modules(READER_FORMATS REQUIRED IMPORTED_TARGET matio hdf5 libtiff-4 zlib)

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(fft-inspector-reader ${sources})
# Qt Gui is here for QImageReader alone, which needs no display.
target_link_libraries(fft-inspector-reader PRIVATE ffti_io Qt6::Gui PkgConfig::READER_FORMATS)
install(TARGETS fft-inspector-reader DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/fft-inspector)
