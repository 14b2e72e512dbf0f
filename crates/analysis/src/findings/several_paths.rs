//! Paths joined by commas or semicolons are read as one. With spaces they match nothing at all: see `never_matches`.

use super::{Context, Draft, Severity, one_a_line};

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    for line in context.rule_lines().filter(|line| line.value().iter().any(|byte| b",;".contains(byte)) && !line.value().contains(&b' ')) {
        let value = line.value_text();
        let paths = || value.split([',', ';']);
        if paths().count() > 1 && paths().all(|path| path.len() > 1 && path.starts_with('/')) {
            found.push(Severity::Warning.at(line.number, "several-paths").editing("fix.split", one_a_line(&line, paths())));
        }
    }
}
