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

const ONES: u64 = u64::MAX / 0xFF;

#[inline(always)]
fn word_at(text: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(*text[at..].first_chunk().unwrap_or(&[0; 8]))
}

/// Where `needle` first stands in `haystack`. For a short haystack a library searcher costs more to set up than to run.
#[inline]
pub(crate) fn find(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    let (&first, &last, span) = (needle.first()?, needle.last()?, needle.len() - 1);
    if haystack.len() > 256 && span > 1 {
        return memchr::arch::all::twoway::Finder::new(needle).find(haystack, needle);
    }
    let stands_at = |at: usize| span < 2 || haystack[at..=at + span] == *needle;
    let Some(last_block) = haystack.len().checked_sub(span + 8) else {
        let places = 0..haystack.len().saturating_sub(span);
        return places.into_iter().find(|&at| (haystack[at] == first) & (haystack[at + span] == last) && stands_at(at));
    };
    // Eight places at a time, by the needle's two ends. The last block overlaps the one before it.
    let mut block = 0;
    loop {
        let differing = (word_at(haystack, block) ^ (ONES * u64::from(first)))
            | (word_at(haystack, block + span) ^ (ONES * u64::from(last)));
        let mut equal = !(((differing & (ONES * 0x7F)) + ONES * 0x7F) | differing) & (ONES * 0x80);
        while equal != 0 {
            let at = block + equal.trailing_zeros() as usize / 8;
            if stands_at(at) {
                return Some(at);
            }
            equal &= equal - 1;
        }
        if block == last_block {
            return None;
        }
        block = (block + 8).min(last_block);
    }
}
