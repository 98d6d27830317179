# The readers of art, sound and music files lie beside the code that uses what they read, but need no SDL. They are a
# library of their own, so that `riposte-server check` runs the very code that the game does.
set(view ${PROJECT_SOURCE_DIR}/client/view)
set(audio ${PROJECT_SOURCE_DIR}/client/audio)
file(GLOB RIPOSTE_READER_SOURCES CONFIGURE_DEPENDS ${view}/art/*.c ${view}/svg/*.c)
list(FILTER RIPOSTE_READER_SOURCES EXCLUDE REGEX "/(art_loader|icon_set|png_images|svg)\\.c$")
list(APPEND RIPOSTE_READER_SOURCES ${view}/stage/props.c ${audio}/sound.c ${audio}/piece.c)

set(include_root ${PROJECT_BINARY_DIR}/layers/asset_readers)
file(MAKE_DIRECTORY ${include_root})
file(CREATE_LINK ${view} ${include_root}/view SYMBOLIC)
file(CREATE_LINK ${audio} ${include_root}/audio SYMBOLIC)
add_library(asset_readers STATIC ${RIPOSTE_READER_SOURCES})
target_include_directories(asset_readers PUBLIC ${include_root})
target_link_libraries(asset_readers PUBLIC content)
target_compile_options(asset_readers PRIVATE ${RIPOSTE_STRICT_WARNINGS})
