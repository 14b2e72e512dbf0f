//! Links, drafts, project files and pin files: what is read can be written and read again.
#![no_main]

use robotsmith_project::{Draft, Link, Project, Version, read_pins, write_pins};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let _ = (Link::parse(&text), Link::unpack(&text), Project::from_file(&[b"RSP\x01", bytes].concat()));
    let _ = Version::from_bytes(&[b"RSV\x01", bytes].concat());
    if let Ok(draft) = Draft::from_bytes(&[b"RSD\x01", bytes].concat()) {
        assert_eq!(Project::from_file(&draft.project.to_file()), Ok(draft.project));
    }
    if let Ok(pins) = read_pins(&text) {
        assert_eq!(read_pins(&write_pins(&pins)), Ok(pins));
    }
});
