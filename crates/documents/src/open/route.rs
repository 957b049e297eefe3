//! Which way a file goes: to a reader, through a wrapper, or nowhere.

use memchr::memchr_iter;

use crate::extract::{self, Start, Wrapper};
use crate::limits::HEAD_BYTES;
use crate::own_output::{self, OwnOutput};
use crate::readers::Layout;
use crate::refusal::{Reason, Refusal, Remedy};
use crate::settings::Settings;

pub(super) enum Route<R> {
    Direct(Result<(Layout, R), Refusal>),
    /// With what to say if the wrapper turns out to hold no text, where that is more use than its own reason.
    Wrapped(&'static Wrapper, Option<Refusal>),
}

/// Annotated formats come first, then wrappers, then prose. A format that the user names is read as it stands.
pub(super) fn route<R>(
    head: &str,
    settings: &Settings,
    detect: impl FnOnce(&str) -> Result<(Layout, R), Refusal>,
) -> Route<R> {
    let start = Start { text: head, column: settings.column.as_deref(), readers: settings.readers };
    match OwnOutput::of_text(head) {
        None | Some(OwnOutput::Parse) => {}
        Some(OwnOutput::Table) if start.column == Some(own_output::TEXT_COLUMN) => {}
        Some(OwnOutput::Table) => return Route::Direct(Err(extract::own_table())),
        Some(_) => return Route::Direct(Err(Reason::OwnOutput.refusal(own_output::REASON))),
    }
    let reader = detect(head);
    let is_forced = settings.is_format_named;
    let is_bare = match reader.as_ref().map(|&(layout, _)| layout) {
        _ if is_forced => start.column.is_none(),
        Err(_) | Ok(Layout::Plain) => false,
        // Tagged text may stand in a table or in elements, whose first line then has no tags.
        Ok(Layout::Tagged) => starts_with_tags(head),
        Ok(_) => true,
    };
    let wrapper = (!is_bare).then(|| extract::detect(&start)).flatten();
    let Some(wrapper) = wrapper.filter(|wrapper| wrapper.is_table || !is_forced) else {
        return Route::Direct(reader);
    };
    // Rows of words and tabs may have universal tags, or tags that only --tagset can name.
    let may_be_rows = |refusal: &Refusal| {
        start.column.is_none()
            && head.contains('\t')
            && (refusal.reason.remedy() == Some(Remedy::NameTagset)
                || refusal.reason == Reason::UniversalTags)
    };
    Route::Wrapped(wrapper, reader.err().filter(may_be_rows))
}

fn starts_with_tags(head: &str) -> bool {
    let first = head.trim_start().lines().next().unwrap_or_default();
    let tagged = first.split(' ').take(3).filter(|token| token.contains(['/', '_']) && !token.contains('\t'));
    !first.starts_with(['<', '{']) && tagged.count() == 3
}

/// What the bytes are, if no encoding could make text of them.
pub(super) fn not_text(head: &[u8]) -> Option<&'static str> {
    let other_archives = [&b"7z\xbc\xaf"[..], b"Rar!\x1a", b"\x1f\x8b", b"\x1f\x9d", b"\x04\x22\x4d\x18"];
    if head.starts_with(b"PK\x03\x04") {
        Some("it is a zip archive, which is opened only when named as an input")
    } else if head.get(257..262) == Some(b"ustar") && head[..257].contains(&0) {
        Some("it is a tar archive in a pipe, in another archive or without its ending; name it as an input")
    } else if other_archives.iter().any(|magic| head.starts_with(magic)) {
        Some("it is packed twice, or otherwise than by zip, tar, gzip, zstd, xz or bzip2; unpack it")
    } else if head.starts_with(b"\xff\xfe\0\0") || head.starts_with(b"\0\0\xfe\xff") {
        Some("it is UTF-32; save it as UTF-8")
    } else {
        None
    }
}

pub(super) fn no_words(head: &[u8]) -> Option<Refusal> {
    if head.len() < HEAD_BYTES && head.trim_ascii().is_empty() {
        Some(Reason::Empty.refusal("it is empty"))
    } else if memchr_iter(0, head).count() > 1 + head.len() / 1000 {
        Some(Reason::NotText.refusal("it holds zero bytes, so it is not text"))
    } else {
        None
    }
}
