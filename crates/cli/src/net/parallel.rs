//! Waits for many hosts at once.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Each thread holds a socket, and macOS allows a process 256 open files.
const MOST_AT_ONCE: usize = 220;

/// The results in the order of the items. A slow item holds up only its own thread.
pub fn side_by_side<T: Sync, R: Send + Sync>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let (results, next): (Vec<OnceLock<R>>, _) = (items.iter().map(|_| OnceLock::new()).collect(), AtomicUsize::new(0));
    let take_items = || loop {
        let position = next.fetch_add(1, Ordering::Relaxed);
        let Some(item) = items.get(position) else { break };
        results[position].get_or_init(|| work(item));
    };
    std::thread::scope(|scope| {
        for _ in 0..items.len().min(MOST_AT_ONCE) {
            scope.spawn(take_items);
        }
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}
