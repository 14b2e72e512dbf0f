//! What users keep: drafts, project files, links and pins. Each format carries a version, and what was stored by one
//! release opens in every later one.
//!
//! ```
//! use robotsmith_project::Project;
//!
//! let project = Project { robots: b"User-agent: *\nDisallow: /a\n".to_vec(), ..Project::default() };
//! assert_eq!(Project::from_file(&project.to_file()), Ok(project));
//! ```

mod embed;
mod link;
mod pins;
mod stored;
mod version_1;
mod version_2;
mod watch;

pub use embed::Embed;
pub use link::{Link, MAX_LINK_LENGTH};
pub use pins::{Pin, PinCheck, PinError, check_pins, read_pins, read_served_block, write_pins, write_served_block};
pub use stored::{
    BackedUpSite, Backup, Draft, FormatError, KeptFile, LeftOut, MAX_BACKUP_BYTES, MAX_KEPT_BYTES, Project, Version,
    encode_after,
};
pub use watch::{LiveFile, Sighting, Watch};
