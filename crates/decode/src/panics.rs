//! Libraries that read users' files panic on some damage.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

/// What `decode` gives, or nothing if it panics. The panic's message is kept from the user.
///
/// The first call wraps the process's panic hook, which still gets every panic outside this function.
pub fn guarded<T>(decode: impl FnOnce() -> T) -> Option<T> {
    thread_local!(static DECODING: Cell<bool> = const { Cell::new(false) });
    static WRAPPED: Once = Once::new();
    WRAPPED.call_once(|| {
        let hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !DECODING.get() {
                hook(panic);
            }
        }));
    });
    let outer = DECODING.replace(true);
    let decoded = panic::catch_unwind(AssertUnwindSafe(decode));
    DECODING.set(outer);
    decoded.ok()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_gives_nothing() {
        assert_eq!(super::guarded(|| b"ab".get(1).copied()), Some(Some(b'b')));
        assert_eq!(super::guarded(|| b"ab".split_at(std::hint::black_box(3))), None);
    }
}
