//! A pin file.

use anyhow::{Context, Result, anyhow, ensure};
use robotsmith_messages::{bulk, t};
use robotsmith_project::{Pin, read_pins, read_served_block};
use std::io::Read;
use std::path::Path;

#[derive(Default)]
pub struct PinFile {
    pub pins: Vec<Pin>,
    /// What Cloudflare serves above the site's own file.
    pub served_block: String,
}

impl PinFile {
    pub fn load(path: &Path) -> Result<Self> {
        let (name, text) = (path.display(), read_text(path)?);
        let pins = read_pins(&text).map_err(|error| anyhow!(t::not_read(&name, &bulk::pin_error(&error))))?;
        ensure!(!pins.is_empty(), "{name} holds no pins, so there is nothing to check");
        Ok(Self { pins, served_block: read_served_block(&text) })
    }
}

/// A file that a person wrote, in UTF-8 or UTF-16.
pub fn read_text(path: &Path) -> Result<String> {
    let mut text = String::new();
    let read = |file| encoding_rs_io::DecodeReaderBytes::new(file).read_to_string(&mut text);
    std::fs::File::open(path).and_then(read).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(text)
}
