//! Controls that know nothing of robots.txt.

mod button;
mod combobox;
pub mod dom;
mod fields;
mod file_button;
mod focus;
mod folded;
mod modal;
mod shielded;
mod table;
mod text_area;
mod virtual_list;

pub use button::{Button, Look};
pub use combobox::{Choice, Combobox};
pub use fields::{Checkbox, Select, TextField};
pub use file_button::FileButton;
pub use focus::keep_focus_within;
pub use folded::{Folded, Scroller};
pub use modal::Modal;
pub use shielded::shielded;
pub use table::Table;
pub use text_area::TextArea;
pub use virtual_list::{VirtualList, VirtualRows};
