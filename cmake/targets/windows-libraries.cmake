# What Windows compiles beside PortableLibraries.cmake.
riposte_debian_sources(libevent libmd libnatpmp libsdl2 libsdl2-image miniupnpc wslay.orig)

target_link_libraries(sodium PUBLIC advapi32)

file(CONFIGURE OUTPUT ${configured}/libevent/evconfig-private.h CONTENT "")
portable_library(libevent libevent INCLUDES include WIN32-Code/nmake DEFINES HAVE_CONFIG_H
                 FILES buffer.c buffer_iocp.c bufferevent.c bufferevent_[afprs]*.c
                       event.c event_iocp.c evmap.c evthread.c evthread_win32.c evutil*.c http.c listener.c log.c signal.c
                       strlcpy.c win32select.c)
target_include_directories(libevent PRIVATE ${RIPOSTE_SOURCES}/libevent/compat ${RIPOSTE_SOURCES}/libevent/WIN32-Code)
target_compile_definitions(libevent PUBLIC EVENT__HAVE_STDINT_H EVENT__HAVE_UINT64_T EVENT__HAVE_UINT32_T
                           EVENT__HAVE_UINT16_T EVENT__HAVE_UINT8_T EVENT__HAVE_UINTPTR_T)
target_link_libraries(libevent PUBLIC ws2_32 iphlpapi advapi32 shell32)

file(CONFIGURE OUTPUT ${configured}/md/config.h CONTENT "")
portable_library(md libmd FILES src/sha1.c)

set(PACKAGE_VERSION 1.1.1)
configure_file(${RIPOSTE_SOURCES}/wslay.orig/lib/includes/wslay/wslayver.h.in ${configured}/wslay/wslay/wslayver.h)
portable_library(wslay wslay.orig/lib FILES *.c INCLUDES includes DEFINES HAVE_WINSOCK2_H)
target_link_libraries(wslay PUBLIC ws2_32)

file(STRINGS ${RIPOSTE_SOURCES}/miniupnpc/VERSION MINIUPNPC_VERSION)
configure_file(${RIPOSTE_SOURCES}/miniupnpc/miniupnpcstrings.h.cmake ${configured}/miniupnpc/miniupnpcstrings.h)
file(CREATE_LINK ${RIPOSTE_SOURCES}/miniupnpc/include ${configured}/miniupnpc/miniupnpc SYMBOLIC)
portable_library(miniupnpc miniupnpc DEFINES MINIUPNPC_SET_SOCKET_TIMEOUT
                 FILES src/addr*.c src/connect*.c src/igd*.c src/minis*.c src/miniupnpc.c src/miniwget.c src/minixml.c
                       src/port*.c src/receive*.c src/upnpcommands.c src/upnp[der]*.c)
target_compile_definitions(miniupnpc PUBLIC MINIUPNP_STATICLIB)
target_link_libraries(miniupnpc PUBLIC ws2_32 iphlpapi)

portable_library(natpmp libnatpmp FILES getgateway.c natpmp.c wingettimeofday.c INCLUDES .)
target_compile_definitions(natpmp PUBLIC WIN32 STATICLIB)
target_link_libraries(natpmp PUBLIC ws2_32 iphlpapi)

# SDL's own settings for Windows, with one way each to draw and to play sound: Direct3D 11 and WASAPI.
set(sdl_left_out AUDIO_DRIVER_DSOUND AUDIO_DRIVER_WINMM JOYSTICK_RAWINPUT JOYSTICK_WGI SENSOR_WINDOWS VIDEO_OPENGL
    VIDEO_OPENGL_EGL VIDEO_OPENGL_ES2 VIDEO_OPENGL_WGL VIDEO_RENDER_D3D VIDEO_RENDER_D3D12 VIDEO_RENDER_OGL
    VIDEO_RENDER_OGL_ES2 VIDEO_VULKAN)
list(TRANSFORM sdl_left_out REPLACE ".+" "#undef SDL_\\0\n")
string(JOIN "" sdl_left_out ${sdl_left_out})
file(CONFIGURE OUTPUT ${configured}/sdl/settings.h CONTENT [[
#define HAVE_LIBC 1
#include <SDL_config.h>
@sdl_left_out@
#define SDL_VIDEO_RENDER_D3D11 1
#define SDL_VIDEO_DRIVER_OFFSCREEN 1
#define SDL_SENSOR_DUMMY 1
#define SDL_HAVE_YUV 0
#define SDL_HAVE_RLE 0
#define SDL_dynapi_h_
]] @ONLY)
set(sdl_folders . atomic audio audio/disk audio/dummy audio/wasapi core/windows cpuinfo events file haptic haptic/windows
    hidapi joystick joystick/hidapi joystick/virtual joystick/windows loadso/windows render render/direct3d11
    render/software sensor sensor/dummy stdlib thread thread/windows timer timer/windows video video/dummy video/offscreen
    video/windows locale locale/windows)
list(TRANSFORM sdl_folders REPLACE ".+" "src/\\0/*.c")
portable_library(sdl libsdl2 FILES ${sdl_folders} src/thread/generic/SDL_syscond.c)
target_compile_options(sdl PRIVATE -include ${configured}/sdl/settings.h -fno-strict-aliasing)
target_compile_definitions(sdl INTERFACE HAVE_LIBC=1)
target_link_libraries(sdl PUBLIC gdi32 imm32 ole32 oleaut32 setupapi uuid version winmm)

portable_library(sdl_image libsdl2-image FILES IMG_png.c IMG_svg.c INCLUDES . DEFINES LOAD_SVG USE_STBIMAGE)
target_link_libraries(sdl_image PUBLIC sdl)

# These spend their time in the system, and compile in two thirds of the time so.
foreach(library libevent sdl)
  target_compile_options(${library} PRIVATE -O1)
endforeach()
