//! Spreads long jobs, such as a project's effects or an atlas's pages, over the cores.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The result of `work` for each item, in their order.
pub fn in_parallel<T: Sync, R: Send + Sync>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let (next, results) =
        (AtomicUsize::new(0), Vec::from_iter(items.iter().map(|_| OnceLock::new())));
    let take_items = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indices
            .take_while(|&it| it < items.len())
            .for_each(|it| _ = results[it].set(work(&items[it])));
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| {
        (0..cores.min(items.len())).for_each(|_| _ = scope.spawn(take_items))
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}
