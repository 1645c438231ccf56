/* Starts the Python in the folder `program`. With CONSOLE it is cner.exe, and otherwise the
   program that people double-click. */

#include <stdio.h>
#include <windows.h>
#include <shlwapi.h>

#define LONGEST 32768

#ifdef CONSOLE
#define PYTHON L"program\\python.exe"
#else
#define PYTHON L"program\\pythonw.exe"
#endif

/* Explorer runs a program from inside a zip without the files beside it. */
static int report_missing_files(void) {
    const wchar_t *english = L"The folder “program” is missing or damaged. Right-click the zip "
        L"file, choose Extract All, and start CNER Annotator from the extracted folder.";
#ifdef CONSOLE
    fwprintf(stderr, L"%ls\n", english);
#else
    const wchar_t *chinese = L"“program”文件夹缺失或已损坏。请右键单击压缩包，选择“全部解压缩”，"
        L"再从解压后的文件夹启动 CNER Annotator。";
    BOOL is_chinese = PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_CHINESE;
    MessageBoxW(NULL, is_chinese ? chinese : english, L"CNER Annotator", MB_ICONERROR);
#endif
    return 1;
}

static BOOL WINAPI leave_ctrl_c_to_python(DWORD event) { return event == CTRL_C_EVENT; }

int wmain(void) {
    static wchar_t folder[LONGEST], python[LONGEST], command[LONGEST];
    STARTUPINFOW startup;
    PROCESS_INFORMATION process;
    DWORD status = 1;

    GetModuleFileNameW(NULL, folder, LONGEST);
    PathRemoveFileSpecW(folder);
    swprintf(python, LONGEST, L"%ls\\%ls", folder, PYTHON);
    swprintf(command, LONGEST, L"\"%ls\" -m app.cli %ls", python, PathGetArgsW(GetCommandLineW()));
    GetStartupInfoW(&startup);
    SetConsoleCtrlHandler(leave_ctrl_c_to_python, TRUE);
    if (!CreateProcessW(python, command, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &process))
        return report_missing_files();
    WaitForSingleObject(process.hProcess, INFINITE);
    GetExitCodeProcess(process.hProcess, &status);
    return (int)status;
}
