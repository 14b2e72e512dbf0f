//! Everything that touches the network.

mod address;
pub mod fetcher;
pub mod server;
