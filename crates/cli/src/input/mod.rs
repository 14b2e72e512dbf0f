//! What commands read: a robots.txt, and URLs.

mod batch;
mod loaded;
mod pins;
mod robots;
mod urls;

pub use loaded::Loaded;
pub use pins::{PinFile, read_text};
pub use robots::Robots;
pub use urls::{Tested, for_each_url};

fn is_web_address(argument: &str) -> bool {
    robotsmith_matcher::Url::prepare(argument).has_scheme()
}

/// Opens a path, or standard input for `-`.
fn open(argument: &str) -> anyhow::Result<Box<dyn std::io::Read>> {
    use anyhow::Context;
    use std::sync::atomic::{AtomicBool, Ordering};
    static STDIN_TAKEN: AtomicBool = AtomicBool::new(false);
    if argument != "-" {
        return Ok(Box::new(std::fs::File::open(argument).with_context(|| format!("cannot open {argument}"))?));
    }
    anyhow::ensure!(!STDIN_TAKEN.swap(true, Ordering::Relaxed), "only one argument can be standard input");
    Ok(Box::new(std::io::stdin()))
}
