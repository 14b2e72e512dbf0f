//! Logs with a quoted request line: the combined format of Apache and nginx, its relatives, and HAProxy's.

use super::{Hit, host_in, is_header, on_host, status_in, target};
use crate::record::Skip;
use std::borrow::Cow;

/// Apache and nginx write a byte outside ASCII as `\xHH`, and Apache a quote as `\"`.
fn unescaped(target: &str) -> Cow<'_, str> {
    if target.contains('\\') { target.replace("\\x", "%").replace("\\\"", "%22").into() } else { target.into() }
}

/// The text outside and inside quotes, in turn.
fn parts(line: &str) -> Vec<&str> {
    let (mut parts, mut start) = (Vec::with_capacity(8), 0);
    for quote in memchr::memchr_iter(b'"', line.as_bytes()) {
        let backslashes = line[..quote].bytes().rev().take_while(|&byte| byte == b'\\').count();
        if backslashes % 2 == 0 {
            parts.push(&line[start..quote]);
            start = quote + 1;
        }
    }
    parts.push(&line[start..]);
    parts
}

/// The `host:port` that Apache's `vhost_combined` writes before the client's address.
fn virtual_host(line: &str) -> Option<&str> {
    let mut words = line.split(' ');
    host_in(words.next()?).filter(|_| words.next().is_some_and(|client| client.parse::<std::net::IpAddr>().is_ok()))
}

/// HAProxy writes the status after five timers, and an AWS load balancer fourth from the request.
fn status_before(before: &str) -> Option<u16> {
    let mut from_timers = before.split_whitespace().skip_while(|word| word.matches('/').count() != 4);
    status_in(from_timers.nth(1).or(before.split_whitespace().nth_back(3))?)
}

/// The request headers that HAProxy captured, as `{host|agent}`.
fn captured(before: &str) -> Vec<&str> {
    let inside = before.split_once('{').and_then(|(_, rest)| rest.split_once('}'));
    inside.map_or_default(|(headers, _)| headers.split('|').collect())
}

fn read(line: &str) -> Option<Hit<'_>> {
    let parts = parts(line);
    // With a quote left open, the line was cut short.
    if parts.len().is_multiple_of(2) {
        return None;
    }
    let (request, url) = (1..parts.len()).step_by(2).find_map(|at| Some((at, target(parts[at])?)))?;
    let before = parts[request - 1];
    let status = parts[request + 1].split_whitespace().next().and_then(status_in).or_else(|| status_before(before));
    let mut fields: Vec<&str> = parts[request + 1..].iter().skip(1).step_by(2).copied().collect();
    let is_captured = fields.is_empty();
    if is_captured {
        fields = captured(before);
    }
    // The order of fields is configurable. Where none looks like a header, the last is one that was left empty.
    let has_words = |field: &&&str| field.contains(' ') && field.contains(char::is_alphabetic);
    let header = fields.iter().find(|field| is_header(field)).or_else(|| fields.iter().find(has_words));
    let header = header.or(fields.last().filter(|last| !is_captured || host_in(last).is_none()));
    // The first quoted field is the referrer, which may be a bare host.
    let named_host = || {
        fields
            .iter()
            .skip(usize::from(!is_captured))
            .filter(|field| Some(*field) != header)
            .find_map(|field| host_in(field))
    };
    let url = on_host(virtual_host(line).or_else(named_host), unescaped(url));
    Some(Hit { url, status, header: header.map(|&header| header.into()) })
}

pub(super) fn hit(line: &str) -> Result<Hit<'_>, Skip> {
    if line.starts_with('#') {
        return Err(Skip::Heading);
    }
    let asks_for_url = || ["GET /", "HEAD /", "POST /", "GET http"].iter().any(|start| line.contains(start));
    read(line).ok_or_else(|| if asks_for_url() { Skip::Doubtful } else { Skip::Unreadable })
}

pub(super) fn is_request(line: &str) -> bool {
    (line.contains("] \"") || !line.starts_with(['"', '/'])) && read(line).is_some_and(|hit| hit.status.is_some())
}
