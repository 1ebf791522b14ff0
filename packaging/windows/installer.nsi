; NSIS 3. bundle.py writes build/installer.nsi, which defines ID, NAME, DNS_ID, VERSION and RELEASE and includes this.
; Paths are from build/. All goes to the user's own folders and registry, so no administrator is needed.

!ifndef NSIS_WIN32_MAKENSIS  ; NSIS for Windows comes with no 64-bit parts
  Target amd64-unicode
!endif
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

Name "${NAME}"
OutFile "..\dist\${RELEASE}-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"

!define PROGRAM "$INSTDIR\${ID}.exe"
!define CLASSES "Software\Classes"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\${DNS_ID}"

!include MUI2.nsh
!define MUI_ICON "${ID}.ico"
!define MUI_UNICON "${ID}.ico"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Farewell)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Italian

LangString Welcome ${LANG_ENGLISH} "This installs ${NAME} ${VERSION} for you alone, in place of any earlier version.$\n$\nYour campaigns stay as they are."
LangString Welcome ${LANG_ITALIAN} "${NAME} ${VERSION} sarà installato solo per te, al posto di ogni versione precedente.$\n$\nLe tue campagne restano come sono."
LangString Farewell ${LANG_ENGLISH} "This removes ${NAME}. Your campaigns and their backups stay."
LangString Farewell ${LANG_ITALIAN} "${NAME} sarà rimosso. Le tue campagne e i loro backup restano."
LangString StillOpen ${LANG_ENGLISH} "${NAME} is open. Close it, then try again."
LangString StillOpen ${LANG_ITALIAN} "${NAME} è aperto. Chiudilo, poi riprova."
LangString Campaign ${LANG_ENGLISH} "${NAME} campaign"
LangString Campaign ${LANG_ITALIAN} "Campagna di ${NAME}"

; Only what was installed goes: someone may have saved a campaign in this folder.
!macro RemoveProgram
  again:
    Delete "${PROGRAM}"  ; which fails while it runs
    IfFileExists "${PROGRAM}" 0 closed
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillOpen)" /SD IDCANCEL IDRETRY again
    Abort
  closed:
  Delete "$INSTDIR\${ID}-cli.exe"
  Delete "$INSTDIR\THIRD-PARTY-NOTICES.txt"
  RMDir /r "$INSTDIR\_internal"
!macroend

!macro RefreshAssociations
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro RemoveProgram  ; libraries of an older version must not mix with the new ones
  SetOutPath "$INSTDIR"
  File /r "..\dist\${ID}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"

  WriteRegStr HKCU "${CLASSES}\.fato" "" "${DNS_ID}"
  WriteRegStr HKCU "${CLASSES}\${DNS_ID}" "" "$(Campaign)"
  WriteRegStr HKCU "${CLASSES}\${DNS_ID}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\${DNS_ID}\shell\open\command" "" '"${PROGRAM}" "%1"'
  !insertmacro RefreshAssociations

  WriteRegStr HKCU "${ENTRY}" DisplayName "${NAME}"
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${NAME}.lnk"
  DeleteRegKey HKCU "${CLASSES}\.fato"
  DeleteRegKey HKCU "${CLASSES}\${DNS_ID}"
  DeleteRegKey HKCU "${ENTRY}"
  !insertmacro RefreshAssociations
SectionEnd
