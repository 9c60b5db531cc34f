//! How texts and bytes get into the module, and out of it.

use std::cell::RefCell;

/// The address and the length of some values, which the TypeScript reads from the memory.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Span(usize, usize);

impl Span {
    pub fn of<T>(values: &[T]) -> Self {
        Self(values.as_ptr().expose_provenance(), values.len())
    }
}

thread_local! {
    /// The last function's text: a result, or why it failed.
    static REPLY: RefCell<(String, Span)> = RefCell::default();
}

/// Bytes for the TypeScript to fill and pass to another function, which frees them.
#[repr(C)]
pub struct Bytes {
    span: Span,
    pub values: Vec<u8>,
}

impl Bytes {
    pub fn text(&self) -> &str {
        str::from_utf8(&self.values).expect("a TextEncoder writes UTF-8")
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(values: Vec<u8>) -> Self {
        Self { span: Span::of(&values), values }
    }
}

/// They are empty, and have room for `length`.
#[unsafe(no_mangle)]
extern "C" fn bytes_new(length: usize) -> Box<Bytes> {
    Box::new(Bytes { span: Span::default(), values: Vec::with_capacity(length) })
}

/// Adds `length` bytes, which its span then stands for.
#[unsafe(no_mangle)]
extern "C" fn bytes_extend(Bytes { span, values }: &mut Bytes, length: usize) {
    let start = values.len();
    values.resize(start + length, 0);
    *span = Span(values[start..].as_mut_ptr().expose_provenance(), length);
}

/// Where the span of the reply is.
#[unsafe(no_mangle)]
extern "C" fn reply_span() -> *const Span {
    REPLY.with_borrow(|(_, span)| &raw const *span)
}

pub fn reply(text: String) {
    let span = Span::of(text.as_bytes());
    REPLY.set((text, span));
}
