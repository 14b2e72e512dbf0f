//! Everything that touches the network.

mod address;
pub mod fetcher;
pub mod parallel;
pub mod server;
pub mod webhook;
