//! Byte scans over short texts, shaped so that the compiler turns each step into a few vector instructions.

const LANES: usize = 16;

#[inline(always)]
fn in_block(block: &[u8; LANES + 1], test: impl Fn(u8, u8) -> bool) -> bool {
    (0..LANES).fold(false, |found, at| found | test(block[at], block[at + 1]))
}

/// Whether `is_odd` holds for some byte, or a dot follows a slash. `is_odd` should have no branches.
#[inline(always)]
pub(crate) fn has_odd_byte_or_slash_dot(text: &[u8], is_odd: impl Fn(u8) -> bool + Copy) -> bool {
    let test = |byte: u8, next: u8| is_odd(byte) | ((byte == b'/') & (next == b'.'));
    let Some(last) = text.last_chunk() else {
        let mut padded = [b'a'; LANES + 1];
        padded[..text.len()].copy_from_slice(text);
        return in_block(&padded, test);
    };
    // The last block overlaps the one before it, which spares a loop over the remainder.
    let (mut found, mut rest) = (in_block(last, test) | is_odd(last[LANES]), text);
    while let Some(block) = rest.first_chunk() {
        found |= in_block(block, test);
        rest = &rest[LANES..];
    }
    found
}

/// Where `needle` first stands in `haystack`. For a short haystack a library searcher costs more to set up than to run.
#[inline]
pub(crate) fn find(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    let (&last, before) = needle.split_last()?;
    if before.is_empty() {
        return haystack.iter().position(|&byte| byte == last);
    }
    if haystack.len() > 256 {
        return memchr::arch::all::twoway::Finder::new(needle).find(haystack, needle);
    }
    haystack
        .windows(needle.len())
        .position(|window| (window[0] == needle[0]) & (window[before.len()] == last) && window == needle)
}
