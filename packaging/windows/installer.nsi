; Installs for one user, with no administrator. makensis is given VERSION, FILES (a folder), REMOVALS, ICON and OUT.
Target amd64-unicode
Name Riposte
OutFile "${OUT}"
Icon "${ICON}"
UninstallIcon "${ICON}"
BrandingText "Riposte ${VERSION}"
RequestExecutionLevel user
ManifestDPIAware true
ManifestSupportedOS Win10
SetCompressor /SOLID lzma
InstallDir "$LOCALAPPDATA\Programs\Riposte"
AutoCloseWindow true

!define LINKS Software\Classes\riposte
!define LISTING Software\Microsoft\Windows\CurrentVersion\Uninstall\Riposte

Page instfiles
UninstPage uninstConfirm
UninstPage instfiles

; A program that runs cannot be opened for writing.
!macro WaitUntilClosed
  check:
    IfFileExists "$INSTDIR\riposte.exe" 0 closed
    ClearErrors
    FileOpen $0 "$INSTDIR\riposte.exe" a
    FileClose $0
    IfErrors 0 closed
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Riposte is running. Close it first." /SD IDCANCEL IDRETRY check
    Abort
  closed:
!macroend

Section
  !insertmacro WaitUntilClosed
  ; An older version's levels and art must not stay among the new ones.
  IfFileExists "$INSTDIR\uninstall.exe" 0 +3
  IfFileExists "$INSTDIR\riposte.exe" 0 +2
  ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'

  SetOutPath "$INSTDIR"
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Riposte.lnk" "$INSTDIR\riposte.exe"

  WriteRegStr HKCU ${LINKS} "" "URL:Riposte invite"
  WriteRegStr HKCU ${LINKS} "URL Protocol" ""
  ; After "--", nothing in a link can be taken for an option.
  WriteRegStr HKCU ${LINKS}\shell\open\command "" '"$INSTDIR\riposte.exe" -- "%1"'

  WriteRegStr HKCU ${LISTING} DisplayName Riposte
  WriteRegStr HKCU ${LISTING} DisplayVersion ${VERSION}
  WriteRegStr HKCU ${LISTING} DisplayIcon "$INSTDIR\riposte.exe"
  WriteRegStr HKCU ${LISTING} UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU ${LISTING} NoModify 1
  WriteRegDWORD HKCU ${LISTING} NoRepair 1
SectionEnd

Function .onInstSuccess
  IfSilent +2
  Exec '"$INSTDIR\riposte.exe"'
FunctionEnd

; Removes only what was installed, so a player's own files stay, here and in %APPDATA%.
Section Uninstall
  !insertmacro WaitUntilClosed
  !include "${REMOVALS}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Riposte.lnk"
  DeleteRegKey HKCU ${LINKS}
  DeleteRegKey HKCU ${LISTING}
SectionEnd
