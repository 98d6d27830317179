# Only the fuzz preset can link this. The others list it so that clang-tidy knows its flags.
pkg_check_modules(sdl REQUIRED IMPORTED_TARGET sdl2)
file(GLOB sources CONFIGURE_DEPENDS *.c)
# Single files of the upper layers, which would double the build if they were taken whole.
set(borrowed qa/verify.c qa/scenario.c input/bindings.c input/buttons.c
             scenes/store.c scenes/address_book.c scenes/settings.c scenes/clears.c)
list(TRANSFORM borrowed PREPEND ${PROJECT_SOURCE_DIR}/client/)

add_executable(riposte-fuzz ${sources} ${borrowed})
target_include_directories(riposte-fuzz PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/client)
target_compile_definitions(riposte-fuzz PRIVATE PROJECT_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(riposte-fuzz PRIVATE -Wno-missing-field-initializers)
target_link_libraries(riposte-fuzz PRIVATE local PkgConfig::sdl)
target_link_options(riposte-fuzz PRIVATE -fsanitize=fuzzer -Wl,--wrap=link_poll,--wrap=link_dial,--wrap=link_close)
# Making inputs is not what is being explored, and is several times faster unobserved.
set_source_files_properties(mutate.c script.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
