//! Turns the catalogue into Rust, and fails the build if a message lacks a language or a placeholder.
//!
//! An entry is `key = English` with `  tr = Turkish` on the next line. `{name}` is an argument, and
//! `{name|one|many}` picks a word by whether that argument is 1.

use std::fmt::Write;
use std::{env, fs, path::Path};

struct Entry {
    key: String,
    texts: [String; 2],
}

fn mentions(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|rest| rest.split(['}', '|']).next())
}

fn placeholders(text: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for name in mentions(text) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

fn entries(file: &str) -> Vec<Entry> {
    let source = fs::read_to_string(Path::new("catalogue").join(file)).unwrap();
    let mut lines = source.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let mut entries = Vec::new();
    while let Some(line) = lines.next() {
        let (key, english) = line.split_once(" = ").unwrap_or_else(|| panic!("{file}: no key in `{line}`"));
        let turkish = lines
            .next()
            .and_then(|line| line.strip_prefix("  tr = "))
            .unwrap_or_else(|| panic!("{key} has no Turkish"));
        let [mut a, mut b] = [english, turkish].map(placeholders);
        a.sort_unstable();
        b.sort_unstable();
        assert_eq!(a, b, "the placeholders of {key} differ");
        entries.push(Entry { key: key.to_owned(), texts: [english, turkish].map(str::to_owned) });
    }
    entries
}

fn main() {
    println!("cargo::rerun-if-changed=catalogue");
    // A function for each, so that arguments are checked and a binary holds only the messages that it uses.
    let mut functions = String::new();
    for Entry { key, texts } in
        ["builder.txt", "bulk.txt", "guide.txt", "pages.txt", "sites.txt", "suggest.txt", "terms.txt"]
            .into_iter()
            .flat_map(entries)
    {
        let names = placeholders(&texts[0]);
        let parameters: String = names.iter().map(|name| format!("{name}: &dyn std::fmt::Display, ")).collect();
        let arguments: String = names.iter().map(|name| format!("({name:?}, {name}), ")).collect();
        let (returns, body) = if names.is_empty() {
            ("&'static str", format!("crate::pick({texts:?})"))
        } else {
            ("String", format!("crate::fill(crate::pick({texts:?}), &[{arguments}])"))
        };
        let doc = format!("`` {} ``", texts[0]);
        writeln!(functions, "#[doc = {doc:?}] pub fn {key}({parameters}) -> {returns} {{ {body} }}").unwrap();
    }
    let out = env::var("OUT_DIR").unwrap();
    fs::write(Path::new(&out).join("functions.rs"), functions).unwrap();
}
