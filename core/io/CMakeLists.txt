add_subdirectory(text)

pkg_check_modules(FILE_FORMATS REQUIRED IMPORTED_TARGET matio hdf5 libzip sndfile zlib)

ffti_add_library(ffti_io .)
# Qt Gui is here for QImageReader alone, which needs no display.
target_link_libraries(ffti_io PUBLIC ffti_numerics ffti_text PRIVATE Qt6::Gui PkgConfig::FILE_FORMATS)
