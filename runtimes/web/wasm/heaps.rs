//! The module's allocator, which keeps large blocks apart from small ones.
//!
//! WebAssembly never gives memory back. In one heap, a small and lasting block would now and then split the room
//! that an effect's atlas has left, and the next atlas would then grow the memory by all of its size.

use std::alloc::{GlobalAlloc, Layout};

use talc::wasm::{WasmDynamicTalc, new_wasm_dynamic_allocator};

/// A block of at least this many bytes is large.
const LARGE_BYTES: usize = 1 << 20;

/// Talc is a smaller download than the standard allocator.
struct Heaps([WasmDynamicTalc; 2]);

#[global_allocator]
static HEAPS: Heaps = Heaps([new_wasm_dynamic_allocator(), new_wasm_dynamic_allocator()]);

impl Heaps {
    fn of(&self, layout: Layout) -> &WasmDynamicTalc {
        &self.0[usize::from(layout.size() >= LARGE_BYTES)]
    }
}

// SAFETY: A block is freed with the layout that it was allocated with, so it goes back to the heap that gave it.
// Each heap takes pages of its own from the memory.
unsafe impl GlobalAlloc for Heaps {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: The caller keeps the same contract.
        unsafe { self.of(layout).alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: The caller keeps the same contract.
        unsafe { self.of(layout).dealloc(block, layout) }
    }
}
