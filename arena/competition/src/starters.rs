//! The programs that students begin with.

pub struct Starter {
    pub language: &'static str,
    /// Among the examples.
    pub path: &'static str,
    pub source: &'static str,
}

macro_rules! starters {
    ($($language:literal: $path:literal),*) => {
        [$(Starter { language: $language, path: $path, source: include_str!(concat!("../../../examples/", $path)) }),*]
    };
}

pub const STARTERS: [Starter; 5] = starters![
    "Python": "python/bot.py", "C++": "cpp/bot.cpp", "Java": "java/Bot.java", "JavaScript": "javascript/bot.mjs", "C#": "csharp/Bot.cs"
];

impl Starter {
    pub fn folder(&self) -> &'static str {
        self.path.split('/').next().unwrap_or_default()
    }

    pub fn file(&self) -> &'static str {
        self.path.rsplit('/').next().unwrap_or_default()
    }
}
