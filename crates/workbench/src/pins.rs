//! Verdicts that the user requires.

use robotsmith_matcher::{Crawler, Document};
use robotsmith_project::{Pin, PinCheck, check_pins};

/// Adds pins. Each takes the place of an earlier one for its URL and crawler.
pub(crate) fn add(pins: &mut Vec<Pin>, new: Vec<Pin>) {
    pins.retain(|pin| !new.iter().any(|other| other.path == pin.path && other.agent == pin.agent));
    pins.extend(new);
}

/// The pins that a file breaks.
pub fn broken(document: &Document, pins: &[Pin]) -> Vec<PinCheck> {
    check_pins(document, pins, Crawler::named).into_iter().filter(|check| !check.holds()).collect()
}

/// The pins that hold in the old file, but not in the new one.
pub fn newly_broken(old: &Document, new: &Document, pins: &[Pin]) -> Vec<Pin> {
    let pins: Vec<Pin> = broken(new, pins).into_iter().map(|check| check.pin).collect();
    check_pins(old, &pins, Crawler::named).into_iter().filter(PinCheck::holds).map(|check| check.pin).collect()
}
