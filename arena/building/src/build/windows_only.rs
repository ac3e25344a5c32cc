//! What only Windows has, or only Visual C++ accepts, and what to write instead.

use std::sync::LazyLock;

use battleship_findings::WindowsOnly;
use regex_lite::Regex;

use crate::pattern::pattern;

/// How compilers and runtimes say that they do not have something.
static UNKNOWN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "not declared|not been declared|undeclared|does not name|unknown type|undefined reference|implicit declaration|\
    No such file|not found|No module named|has no attribute|does not exist|could not be found|DllNotFoundException|Cannot run program",
    )
});

/// Names, and their portable form. An empty one means that a bot can do without.
const NAMES: [(&str, &str); 19] = [
    ("(?:f|s|)scanf_s", "scanf, fscanf, sscanf"),
    (
        "(?:f|s|vs|_sn|)printf_s|_snprintf",
        "printf, fprintf, snprintf",
    ),
    (
        "strn?(?:cpy|cat)_s|memcpy_s",
        "std::string, strcpy, strcat, memcpy",
    ),
    ("strtok_s", "strtok_r"),
    ("fopen_s", "file = fopen(name, mode)"),
    ("(?:local|gm|c)time_s", "localtime, gmtime, ctime"),
    ("gets_s|gets", "std::getline, fgets"),
    ("_?[il]toa(?:_s)?", "std::to_string, snprintf"),
    ("_?str(?:icmp|cmpi|nicmp)", "strcasecmp"),
    (
        "_?str(?:upr|lwr|rev)(?:_s)?",
        "std::toupper, std::tolower, std::reverse",
    ),
    ("_countof", "std::size"),
    ("__int(?:8|16|32|64)", "long long, std::int64_t"),
    ("_sleep", "std::this_thread::sleep_for"),
    (
        r"direct\.h|_mkdir|_getcwd|(?:Create|Delete|Move|Copy|Read|Write|FindFirst|FindNext)File(?:Ex)?[AW]?|WIN32_FIND_DATA[AW]?|(?:Create|GetCurrent)Directory[AW]?|GetFileAttributes[AW]?|INVALID_FILE_ATTRIBUTES|GENERIC_(?:READ|WRITE)|ReadDirectoryChangesW|FindFirstChangeNotification[AW]?|FILE_NOTIFY_\w+|GetModuleFileName[AW]?",
        "std::filesystem, std::fstream",
    ),
    (
        r"process\.h|CreateThread|_beginthread(?:ex)?|WaitForSingleObject|CRITICAL_SECTION|CreateMutex[AW]?|LPVOID",
        "std::thread, std::mutex",
    ),
    (
        "QueryPerformance(?:Counter|Frequency)|LARGE_INTEGER|SYSTEMTIME|GetLocalTime",
        "std::chrono",
    ),
    (
        r"MessageBox[AW]?|MB_OK|HWND|GetConsoleWindow|GetAsyncKeyState|PlaySound[AW]?|FillConsoleOutput\w+|gotoxy|textcolor|(?:mmsystem|graphics|dos|winsock2?|atlstr|crtdbg|shlobj|intrin|winuser)\.h",
        "",
    ),
    ("msvcrt|winsound|winreg|win32[a-z]+|windll|WinDLL", ""),
    (r"kernel32|user32|Windows\.Forms|cmd(?:\.exe)?", ""),
];

/// The sign in an error or in its line of source, what was written, and its portable form.
const HABITS: [(&str, &str, &str); 5] = [
    (
        "cannot bind non-const lvalue reference.*to an rvalue|non-const lvalue reference.*cannot bind to a temporary",
        "auto& i = v.begin()",
        "auto i = v.begin(), const T& value = f()",
    ),
    ("'(::)?main' must return 'int'", "void main()", "int main()"),
    (
        r"\bfor\s+each\s*\(",
        "for each (x in v)",
        "for (auto x : v)",
    ),
    (
        r"no matching function for call to 'std::exception::exception\(",
        "std::exception(\"…\")",
        "std::runtime_error(\"…\")",
    ),
    (
        "PlatformNotSupportedException",
        "Console.Beep, Console.SetWindowSize",
        "",
    ),
];

static NAMES_IN_ERRORS: LazyLock<[Regex; NAMES.len()]> = LazyLock::new(|| {
    NAMES.map(|(names, _)| {
        pattern(&format!(
            r#"(?:['`"]|error: |System\.)((?i:{names}))(?:['":;]|\.dll)"#
        ))
    })
});
static HABIT_SIGNS: LazyLock<[Regex; HABITS.len()]> =
    LazyLock::new(|| HABITS.map(|(sign, ..)| pattern(sign)));

/// If this `error` of a compiler or a runtime is of that kind. `source_line` is the line that it is about, or nothing.
pub fn windows_only(error: &str, source_line: &str) -> Option<WindowsOnly> {
    let found = |used: &str, portable: &str| WindowsOnly {
        line: format!("{:.300}", error.trim()),
        used: used.into(),
        portable: (!portable.is_empty()).then(|| portable.into()),
    };
    let both = format!("{error}\n{source_line}");
    if let Some(((_, used, portable), _)) = HABITS
        .iter()
        .zip(&*HABIT_SIGNS)
        .find(|(_, sign)| sign.is_match(&both))
    {
        return Some(found(used, portable));
    }
    if !UNKNOWN.is_match(error) {
        return None;
    }
    // What a compiler suggests instead is not what was written.
    let error = error.split("did you mean").next()?;
    let import = if source_line.trim_start().starts_with("using ") {
        source_line
    } else {
        ""
    };
    NAMES
        .iter()
        .zip(&*NAMES_IN_ERRORS)
        .find_map(|((_, portable), name)| {
            Some(found(
                &name.captures(error).or(name.captures(import))?[1],
                portable,
            ))
        })
}
