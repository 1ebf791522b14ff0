; Inno Setup 6.3 or later. bundle.py defines id, name, dns_id, version and release.

[Setup]
AppId={#dns_id}
AppName={#name}
AppVersion={#version}
DefaultDirName={autopf}\{#name}
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
SourceDir=..\..
OutputDir=dist
OutputBaseFilename={#release}-setup
SetupIconFile=build\{#id}.ico
UninstallDisplayIcon={app}\{#id}.exe
WizardStyle=modern

[Languages]
Name: "en"; MessagesFile: "compiler:Default.isl"
Name: "it"; MessagesFile: "compiler:Languages\Italian.isl"

[InstallDelete]
; Libraries of an older version must not mix with the new ones.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "dist\{#id}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\{#name}"; Filename: "{app}\{#id}.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.fato"; ValueType: string; ValueData: "{#dns_id}"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\{#dns_id}"; ValueType: string; ValueData: "{#name}"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\{#dns_id}\DefaultIcon"; ValueType: string; ValueData: "{app}\{#id}.exe,0"
Root: HKA; Subkey: "Software\Classes\{#dns_id}\shell\open\command"; ValueType: string; ValueData: """{app}\{#id}.exe"" ""%1"""

[Run]
Filename: "{app}\{#id}.exe"; Description: "{cm:LaunchProgram,{#name}}"; Flags: nowait postinstall skipifsilent
