# What Windows adds once the programs are defined: their start, icon and manifest, and the packages.
enable_language(RC)
set(icon_pictures "")
foreach(size 16 32 48 256)
  list(APPEND icon_pictures ${PROJECT_BINARY_DIR}/icon-${size}.png)
  add_custom_command(OUTPUT icon-${size}.png DEPENDS packaging/riposte.svg
                     COMMAND rsvg-convert -w ${size} -h ${size} -o icon-${size}.png ${PROJECT_SOURCE_DIR}/packaging/riposte.svg)
endforeach()
list(TRANSFORM icon_pictures PREPEND --raw= OUTPUT_VARIABLE icon_options)
add_custom_command(OUTPUT riposte.ico DEPENDS ${icon_pictures} COMMAND icotool --create -o riposte.ico ${icon_options})
configure_file(packaging/windows/riposte.rc.in riposte.rc @ONLY)
set_source_files_properties(${PROJECT_BINARY_DIR}/riposte.rc PROPERTIES OBJECT_DEPENDS
                            "${PROJECT_BINARY_DIR}/riposte.ico;${PROJECT_SOURCE_DIR}/packaging/windows/riposte.manifest")
add_library(resources OBJECT ${PROJECT_BINARY_DIR}/riposte.rc)
set_target_properties(resources PROPERTIES COMPILE_OPTIONS "")

# The stack is as large as Linux's. common/platform/windows has the wrappers.
function(windows_program name)
  target_link_libraries(${name} PRIVATE resources)
  target_link_options(${name} PRIVATE -static LINKER:--stack=0x800000,--wrap=main,--wrap=fopen
                      LINKER:--undefined=__wrap_main,--undefined=__wrap_fopen)
endfunction()
windows_program(riposte)
windows_program(riposte-bot)
set_target_properties(riposte PROPERTIES WIN32_EXECUTABLE ON)
target_link_options(riposte PRIVATE LINKER:--wrap=SDL_Init,--undefined=__wrap_SDL_Init)

file(COPY /usr/share/fonts/truetype/play/Play-Bold.ttf /usr/share/fonts/truetype/play/Play-Regular.ttf
     /usr/share/fonts/opentype/league-spartan/LeagueSpartan-Bold.otf DESTINATION ${PROJECT_BINARY_DIR}/share/riposte/fonts)

# Every library that was compiled gives its licence.
set(compiled_in "")
get_directory_property(targets BUILDSYSTEM_TARGETS)
foreach(target ${targets})
  get_target_property(sources ${target} SOURCES)
  string(REPLACE "${RIPOSTE_SOURCES}/" "library:" sources "${sources}")
  if(sources MATCHES "^library:([^/]+)")
    list(APPEND compiled_in ${CMAKE_MATCH_1})
  endif()
endforeach()
add_custom_target(packages DEPENDS riposte riposte-bot USES_TERMINAL
                  COMMAND ${PROJECT_SOURCE_DIR}/packaging/windows/make-packages ${PROJECT_BINARY_DIR} ${RIPOSTE_SOURCES}
                          ${PROJECT_VERSION} ${compiled_in})

add_subdirectory(tests/windows EXCLUDE_FROM_ALL)
