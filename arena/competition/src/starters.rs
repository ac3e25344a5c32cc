//! The programs that students begin with.

pub struct Starter {
    /// Its folder among the examples, and its file.
    pub path: &'static str,
    pub source: &'static str,
}

macro_rules! starters {
    ($($path:literal),*) => {
        [$(Starter { path: $path, source: include_str!(concat!("../../../examples/", $path)) }),*]
    };
}

pub const STARTERS: [Starter; 5] = starters![
    "python/bot.py",
    "cpp/bot.cpp",
    "java/Bot.java",
    "javascript/bot.mjs",
    "csharp/Bot.cs"
];
