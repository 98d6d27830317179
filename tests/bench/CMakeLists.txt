# What the tests' tour of the screens needs, in a build that has no tests.
add_library(touring STATIC EXCLUDE_FROM_ALL ../support/test.c ../support/bare_link.c)
target_include_directories(touring PUBLIC ..)
target_link_libraries(touring PUBLIC scenes cmocka)
target_compile_definitions(touring PUBLIC TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
target_compile_options(touring PUBLIC -Wno-missing-field-initializers)

# Built by scripts/bench. It stands between the view and SDL's drawing, to time the view alone.
add_executable(frame-bench EXCLUDE_FROM_ALL frame_bench.c)
target_link_libraries(frame-bench PRIVATE touring)
target_link_options(frame-bench PRIVATE
                    LINKER:--wrap=SDL_RenderGeometry,--wrap=SDL_RenderCopy,--wrap=SDL_RenderCopyExF,--wrap=SDL_RenderClear)

add_executable(screen-shots EXCLUDE_FROM_ALL screen_shots.c)
target_link_libraries(screen-shots PRIVATE touring)

add_executable(map-bench EXCLUDE_FROM_ALL map_bench.c)
target_link_libraries(map-bench PRIVATE touring)

add_executable(frame-strip EXCLUDE_FROM_ALL strip.c)
target_link_libraries(frame-strip PRIVATE touring)

# The game, with a log of the frames that it presents.
add_executable(window-bench EXCLUDE_FROM_ALL present_log.c ${PROJECT_SOURCE_DIR}/client/scenes/main.c)
target_link_libraries(window-bench PRIVATE scenes)
target_link_options(window-bench PRIVATE LINKER:--wrap=SDL_RenderPresent)

add_executable(lossy-link EXCLUDE_FROM_ALL lossy_link.c)
target_link_libraries(lossy-link PRIVATE link)

# No test runs these, so building them with the tests is what shows that they still link.
if(RIPOSTE_TESTS)
  set_target_properties(frame-bench map-bench screen-shots frame-strip window-bench lossy-link PROPERTIES EXCLUDE_FROM_ALL OFF)
endif()
