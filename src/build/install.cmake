# Installs the library, its headers and the starter pack, with the templates that install.sh fills.
include(GNUInstallDirs)
file(RELATIVE_PATH TO_INCLUDEDIR "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
file(RELATIVE_PATH TO_DATADIR "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_DATADIR}")
set(SHARED_FILE "${CMAKE_SHARED_LIBRARY_PREFIX}kindred${CMAKE_SHARED_LIBRARY_SUFFIX}")
set(STATIC_FILE "${CMAKE_STATIC_LIBRARY_PREFIX}kindred${CMAKE_STATIC_LIBRARY_SUFFIX}")
if(WIN32)
  file(RELATIVE_PATH SHARED_FILE "${CMAKE_INSTALL_FULL_LIBDIR}"
    "${CMAKE_INSTALL_FULL_BINDIR}/kindred.dll")
  set(IMPORT_FILE "${CMAKE_IMPORT_LIBRARY_PREFIX}kindred${CMAKE_IMPORT_LIBRARY_SUFFIX}")
endif()

# With no shared library, every program links the dependencies itself.
set(PRIVATE "")
if(BUILD_SHARED_LIBS)
  set(PRIVATE .private)
endif()

foreach(file kindred.pc kindred-config.cmake kindred-config-version.cmake)
  configure_file(src/build/${file}.in ${file} @ONLY)
endforeach()

install(TARGETS kindred)
install(DIRECTORY include/ TYPE INCLUDE)
install(DIRECTORY data/ DESTINATION "${CMAKE_INSTALL_DATADIR}/kindred")
install(FILES "${PROJECT_BINARY_DIR}/kindred.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES "${PROJECT_BINARY_DIR}/kindred-config.cmake"
  "${PROJECT_BINARY_DIR}/kindred-config-version.cmake"
  DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/kindred")
