# Built by scripts/bench. It stands between the view and SDL's drawing, to time the view alone.
add_executable(frame-bench EXCLUDE_FROM_ALL frame_bench.c)
target_link_libraries(frame-bench PRIVATE scenes test_support)
target_link_options(frame-bench PRIVATE
                    LINKER:--wrap=SDL_RenderGeometry,--wrap=SDL_RenderCopy,--wrap=SDL_RenderCopyExF,--wrap=SDL_RenderClear)

add_executable(screen-shots EXCLUDE_FROM_ALL screen_shots.c)
target_link_libraries(screen-shots PRIVATE scenes test_support)
