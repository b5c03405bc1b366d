# What `cmake --install` and the Debian package hold. The reader and the cuFFT worker install themselves.

set(desktop ${PROJECT_SOURCE_DIR}/resources/desktop)
set(share ${CMAKE_INSTALL_DATADIR})
set(documents ${share}/doc/fft-inspector)

install(TARGETS fft-inspector)
install(FILES ${desktop}/fft-inspector.desktop DESTINATION ${share}/applications)
install(FILES ${desktop}/fft-inspector.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(FILES ${desktop}/fft-inspector.xml DESTINATION ${share}/mime/packages)
install(FILES ${desktop}/org.fft_inspector.FftInspector.metainfo.xml DESTINATION ${share}/metainfo)
install(FILES ${desktop}/copyright LICENSE DESTINATION ${documents})
install(FILES README.md DESTINATION ${documents} OPTIONAL)
install(FILES core/engines/cufft_worker/LICENSE DESTINATION ${documents} RENAME LICENSE.cufft-worker)
install(DIRECTORY docs DESTINATION ${documents})
install(DIRECTORY app/python/fft_inspector DESTINATION ${share}/fft-inspector/python PATTERN __pycache__ EXCLUDE)

set(man_page ${PROJECT_BINARY_DIR}/fft-inspector.1)
install(CODE "execute_process(COMMAND \"${CMAKE_COMMAND}\" \"-DPROGRAM=$<TARGET_FILE:fft-inspector>\"
  \"-DTEMPLATE=${desktop}/fft-inspector.1.in\" \"-DOUTPUT=${man_page}\"
  -P \"${CMAKE_CURRENT_LIST_DIR}/man_page.cmake\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${man_page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME fft-inspector)
set(CPACK_PACKAGE_CONTACT "The FFT Inspector authors" CACHE STRING "The Debian package's maintainer: Name <address>")
set(CPACK_PACKAGE_DESCRIPTION "It runs a signal through FFTW and cuFFT, or takes results computed elsewhere,
and names the cause of a mismatch, with the proof and the fix. NVIDIA's
libraries are used where they are installed, and are not required.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Loaded at run time, so that dpkg-shlibdeps can't see them. Figures need a font.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland")
include(CPack)

if(BUILD_TESTING)
  add_test(NAME install_test COMMAND ${PROJECT_SOURCE_DIR}/tests/install/install_test.sh ${CMAKE_COMMAND}
                                     ${PROJECT_BINARY_DIR})
endif()
