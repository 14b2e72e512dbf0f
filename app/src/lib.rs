//! Robotsmith in the browser. `editor` is the builder and tester; the site and the widget each put it to use.

mod editor;
pub mod site;
mod ui;
pub mod widget;
