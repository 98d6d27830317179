# WebAssembly, by Emscripten. linux.cmake says what a target's file defines.
set(RIPOSTE_PLATFORM_FILES "web/.*|posix/(clock|files|places|socket_address|text_encoding)\\.c")
set(RIPOSTE_PLATFORM_LIBRARIES "")
set(RIPOSTE_WINDOW_LIBRARIES "")
set(RIPOSTE_SERVER OFF)

# emcc takes longer to start than most files take to compile, so it is asked once for what it would tell clang.
execute_process(COMMAND ${CMAKE_C_COMPILER} --cflags OUTPUT_VARIABLE emcc_flags OUTPUT_STRIP_TRAILING_WHITESPACE
                COMMAND_ERROR_IS_FATAL ANY)
find_program(WASM_CLANG clang-14 REQUIRED)
string(REPLACE "<CMAKE_C_COMPILER>" "${WASM_CLANG} ${emcc_flags}" CMAKE_C_COMPILE_OBJECT "${CMAKE_C_COMPILE_OBJECT}")
set(CMAKE_C_USE_RESPONSE_FILE_FOR_INCLUDES OFF)

include(cmake/PortableLibraries.cmake)

riposte_debian_sources(libsdl2)
set(sdl_folders . atomic audio audio/disk audio/dummy audio/emscripten cpuinfo events file joystick joystick/emscripten libm
    loadso/dlopen render render/opengles2 sensor sensor/dummy stdlib thread thread/generic timer timer/unix video
    video/emscripten)
list(TRANSFORM sdl_folders REPLACE ".+" "src/\\0/*.c")
# SDL draws at the page's pixel ratio, which has a limit, in place of the screen's.
portable_library(sdl libsdl2 FILES ${sdl_folders}
                 DEFINES SDL_LEAN_AND_MEAN=1 emscripten_get_device_pixel_ratio=js_pixel_ratio)
target_compile_options(sdl PRIVATE -fwrapv)
