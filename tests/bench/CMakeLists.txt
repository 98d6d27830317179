# Built by scripts/bench. It stands between the view and SDL's drawing, to time the view alone.
add_executable(frame-bench EXCLUDE_FROM_ALL frame_bench.c)
target_link_libraries(frame-bench PRIVATE scenes)
target_link_options(frame-bench PRIVATE
                    LINKER:--wrap=SDL_RenderGeometry,--wrap=SDL_RenderCopy,--wrap=SDL_RenderCopyExF,--wrap=SDL_RenderClear)
