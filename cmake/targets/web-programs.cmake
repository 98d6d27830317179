# Links riposte-bot for node and riposte for the page, and makes the site.

# Each function that a platform folder's js_*calls.h declares is passed on to the one of that name in web/.
file(GLOB call_headers ${PROJECT_SOURCE_DIR}/*/platform/web/js_*calls.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${call_headers})
set(calls "")
foreach(header ${call_headers})
  file(READ ${header} text)
  string(REGEX MATCHALL "js_[a-z_]+\\(" names "${text}")
  list(TRANSFORM names REPLACE "(.+)\\(" "  \\1: function() { return Module['calls']['\\1'].apply(null, arguments) },\n")
  string(APPEND calls ${names})
endforeach()
set(call_library ${PROJECT_BINARY_DIR}/js_calls.js)
file(CONFIGURE OUTPUT ${call_library} CONTENT "mergeInto(LibraryManager.library, {\n${calls}});\n")

foreach(program riposte-bot riposte)
  target_link_options(${program} PRIVATE --js-library=${call_library} -sTOTAL_STACK=8MB -sINITIAL_MEMORY=64MB
                      -sALLOW_MEMORY_GROWTH -sWASM_BIGINT)
  set_property(TARGET ${program} APPEND PROPERTY LINK_DEPENDS ${call_library})
endforeach()

target_compile_options(qa PRIVATE -Wno-double-promotion) # This C library's NAN sets it off.

# With no /proc, the programs look for their data in /usr/share/riposte.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/mount.js CONTENT [[
Module.getRandomValue = () => require('crypto').randomBytes(4).readUInt32LE(); // For libsodium.
Module.preRun = () => {
  FS.mkdirTree('/usr/share/riposte');
  FS.mount(NODEFS, {root: '@PROJECT_SOURCE_DIR@'}, '/usr/share/riposte');
};
]] @ONLY)
target_link_options(riposte-bot PRIVATE -O1 -sENVIRONMENT=node -sEXIT_RUNTIME -lnodefs.js --pre-js=${PROJECT_BINARY_DIR}/mount.js)

# client/platform/web/sdl_gaps.c stands in for these.
foreach(function SDL_DisableScreenSaver SDL_EnableScreenSaver SDL_GameControllerRumble SDL_OpenAudioDevice
                 SDL_SetWindowFullscreen)
  target_link_options(riposte PRIVATE -Wl,--wrap=${function})
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/sdl_needs.json CONTENT [=[["$autoResumeAudioContext", "$dynCall", "$Browser"]]=])
target_link_options(riposte PRIVATE -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=createGame -sINVOKE_RUN=0 -sFORCE_FILESYSTEM
                    -sEXPORTED_FUNCTIONS=_main,_frame_loop_step -sEXPORTED_RUNTIME_METHODS=FS,callMain,UTF8ToString,stringToUTF8
                    -sDEFAULT_LIBRARY_FUNCS_TO_INCLUDE=@${PROJECT_BINARY_DIR}/sdl_needs.json)

add_custom_target(site ALL COMMAND ${PROJECT_SOURCE_DIR}/web/make-site ${PROJECT_BINARY_DIR} ${RIPOSTE_SOURCES} DEPENDS riposte)
