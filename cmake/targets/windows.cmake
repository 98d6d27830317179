# 64-bit Windows 10, by mingw-w64. linux.cmake says what a target's file defines.
set(shared_with_posix browser clipboard clock file_lock files http_get image_file name_lookup own_address pad_timer socket_address tcp
    text_input thread)
list(JOIN shared_with_posix "|" shared_pattern)
set(RIPOSTE_PLATFORM_FILES "(windows|native)/.*|posix/(${shared_pattern})\\.c")
set(RIPOSTE_PLATFORM_LIBRARIES Lib::libevent Lib::md Lib::sodium Lib::wslay pthread secur32 winmm ws2_32)
set(RIPOSTE_WINDOW_LIBRARIES Lib::sdl_image content Lib::miniupnpc Lib::natpmp dwrite usp10)
set(RIPOSTE_SERVER OFF)
set(RIPOSTE_HOSTING ON)

# windows.h would bring in every vector instruction's header, which takes longer than most files do.
add_compile_definitions(_X86INTRIN_H_INCLUDED _WIN32_WINNT=0x0A00 SDL_MAIN_HANDLED)
add_compile_definitions(__USE_MINGW_ANSI_STDIO=1) # C's printf, not Microsoft's.
# GCC would still check formats by Microsoft's rules, and mingw-w64's isnan narrows a double in a branch never taken.
list(APPEND RIPOSTE_STRICT_WARNINGS -Wno-format -Wno-float-conversion)
set(CMAKE_C_USE_RESPONSE_FILE_FOR_INCLUDES OFF)

include(cmake/PortableLibraries.cmake)
include(cmake/targets/windows-libraries.cmake)

# The shared files get POSIX's calls from a header of ours, so those that they name can be empty.
# Winsock's handles are unsigned.
set(posix_headers ${configured}/posix)
foreach(header arpa/inet.h linux/sockios.h netdb.h netinet/in.h netinet/tcp.h poll.h sys/ioctl.h sys/socket.h)
  file(CONFIGURE OUTPUT ${posix_headers}/${header} CONTENT "")
endforeach()
function(stand_in_for calls)
  list(TRANSFORM ARGN REPLACE ".+" "common/platform/\\0.c")
  set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS
                              "-isystem;${posix_headers};-Wno-sign-conversion;-include;${PROJECT_SOURCE_DIR}/common/platform/windows/posix_${calls}.h")
endfunction()
stand_in_for(files posix/file_lock posix/files)
stand_in_for(sockets posix/name_lookup posix/own_address posix/socket_address posix/tcp windows/udp)
stand_in_for(time posix/clock posix/thread)
