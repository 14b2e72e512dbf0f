//! A site's versions as they are listed: each different file once.

use crate::saving::StoredVersion;
use robotsmith_project::{FormatError, Version};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedVersion {
    /// Its key, and then those of any copies.
    pub keys: Vec<String>,
    pub version: Version,
}

/// The newest first. A version that cannot be read stays in the list, with the reason.
pub fn listed(stored: &[StoredVersion]) -> Vec<Result<ListedVersion, FormatError>> {
    let mut list: Vec<Result<ListedVersion, FormatError>> = Vec::new();
    for StoredVersion { key, bytes } in stored {
        let version = Version::from_bytes(bytes);
        let earlier = list.iter_mut().flatten().find(|known| {
            version.as_ref().is_ok_and(|version| version.robots == known.version.robots && version.name.is_empty())
        });
        match earlier {
            Some(known) => known.keys.push(key.clone()),
            None => list.push(version.map(|version| ListedVersion { keys: vec![key.clone()], version })),
        }
    }
    list.reverse();
    list.sort_by_key(|entry| std::cmp::Reverse(entry.as_ref().map_or(0, |entry| entry.version.saved_at)));
    list
}

/// Whether storing `new` would only repeat one of the `stored` versions under another key.
pub fn is_repeat(new: &StoredVersion, stored: &[StoredVersion]) -> bool {
    let Ok(version) = Version::from_bytes(&new.bytes) else { return false };
    let is_copy =
        |other: Version| other.robots == version.robots && (version.name.is_empty() || version.name == other.name);
    stored.iter().all(|other| other.key != new.key)
        && stored.iter().any(|other| Version::from_bytes(&other.bytes).is_ok_and(is_copy))
}
