//! Everything that touches the network.

#[cfg(feature = "site")]
mod carried;
pub mod fetcher;
pub mod parallel;
pub mod server;
pub mod webhook;
