//! A host's live robots.txt against the approved one, for the Sites page and `robotsmith watch` alike.
//!
//! ```
//! use robotsmith_project::{LiveFile, Watch};
//! use robotsmith_watch::{State, assess, sighting};
//!
//! let seen = sighting(0, 200, false, b"User-agent: *\nDisallow: /\n".to_vec());
//! let watch = Watch { approved: Some(LiveFile::Missing), seen: Some(seen), ..Watch::default() };
//! assert_eq!(assess(&watch, &[]).state, State::Changed);
//! ```

mod assessment;
mod fetching;
mod list;

pub use assessment::{Assessment, State, Urgency, assess};
pub use fetching::{PAUSE_BEFORE_RETRY, deserves_retry, no_answer, sighting};
pub use list::{Entry, ListError, NO_FILE_ENDING, NO_FILE_TEXT, file_stem, read_list};
