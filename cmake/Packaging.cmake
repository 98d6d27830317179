# `cmake --install`, and two Debian packages that each stand alone: the game, with all three programs; and the
# server, without SDL or art.
include(GNUInstallDirs)
set(data_dir share/riposte)

# Each manual page is made from its program's --help.
find_program(HELP2MAN help2man)
function(install_program program summary)
  set(page ${PROJECT_BINARY_DIR}/man/${program}.6)
  if(HELP2MAN)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/man)
    add_custom_command(
      OUTPUT ${page}.gz
      COMMAND ${HELP2MAN} --no-info --section 6 --name ${summary} --output ${page} $<TARGET_FILE:${program}>
      COMMAND gzip -9nf ${page}
      DEPENDS ${program}
      VERBATIM)
    add_custom_target(${program}-manual ALL DEPENDS ${page}.gz)
  endif()
  foreach(component ${ARGN})
    install(TARGETS ${program} COMPONENT ${component})
    install(FILES packaging/completion.bash DESTINATION share/bash-completion/completions RENAME ${program}
            COMPONENT ${component})
    if(HELP2MAN)
      install(FILES ${page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man6 COMPONENT ${component})
    endif()
  endforeach()
endfunction()

set(components server)
if(RIPOSTE_CLIENT)
  list(APPEND components game)
  install_program(riposte "an online co-op boss arena" game)
  install(DIRECTORY assets DESTINATION ${data_dir} COMPONENT game)
  install(FILES packaging/riposte.desktop DESTINATION share/applications COMPONENT game)
  install(SCRIPT cmake/RegisterDesktop.cmake COMPONENT unpackaged)
  install(FILES packaging/riposte.svg DESTINATION share/icons/hicolor/scalable/apps COMPONENT game)
endif()
install_program(riposte-server "the dedicated server of Riposte" ${components})
install_program(riposte-bot "play and test Riposte with bots" ${components})
# Given no folder, systemd finds the program under /usr or /usr/local.
file(READ docker/riposte-server.service unit)
string(REPLACE /opt/riposte/bin/ "" unit "${unit}")
file(WRITE ${PROJECT_BINARY_DIR}/riposte-server.service "${unit}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS docker/riposte-server.service)
foreach(component ${components})
  install(FILES ${PROJECT_BINARY_DIR}/riposte-server.service DESTINATION lib/systemd/system COMPONENT ${component})
  install(FILES README.md CHANGELOG.md DESTINATION share/doc/riposte COMPONENT ${component})
  install(DIRECTORY levels DESTINATION ${data_dir} COMPONENT ${component})
  install(DIRECTORY ${RIPOSTE_SITE}/ DESTINATION ${data_dir}/web COMPONENT ${component})
  install(CODE "if(NOT EXISTS \"${RIPOSTE_SITE}/index.html\")
                  message(WARNING \"The web game is left out, since 'scripts/build web' has not made it.\")
                endif()" COMPONENT ${component})
  install(DIRECTORY docs examples DESTINATION share/doc/riposte COMPONENT ${component})
  foreach(notice enet/LICENSE chipmunk/LICENSE.txt) # These two are compiled in.
    get_filename_component(library ${notice} DIRECTORY)
    install(FILES ${RIPOSTE_SOURCES}/${notice} DESTINATION share/doc/riposte/licenses RENAME ${library}.txt
            COMPONENT ${component})
  endforeach()
endforeach()
install(DIRECTORY assets DESTINATION ${data_dir} COMPONENT server PATTERN art EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_COMPONENTS_ALL ${components})
set(CPACK_PACKAGE_CONTACT "The Riposte maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_SERVER_PACKAGE_NAME riposte-server)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "The dedicated server, the web game and the bots, with no need of a display.")
set(CPACK_DEBIAN_SERVER_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_GAME_PACKAGE_NAME riposte)
set(CPACK_DEBIAN_GAME_DESCRIPTION "One to four players parry, dash and deflect through huge bosses.")
# The trigger of desktop-file-utils registers riposte:// links.
set(CPACK_DEBIAN_GAME_PACKAGE_DEPENDS "desktop-file-utils, fonts-league-spartan, fonts-play")
set(CPACK_DEBIAN_GAME_PACKAGE_RECOMMENDS "ca-certificates, fonts-noto-core, fonts-noto-cjk, fonts-noto-color-emoji, libgl1-mesa-dri")
foreach(relation PROVIDES CONFLICTS REPLACES)
  set(CPACK_DEBIAN_GAME_PACKAGE_${relation} riposte-server)
endforeach()
include(CPack)
