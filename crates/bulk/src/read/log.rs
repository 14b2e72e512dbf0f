//! Access logs: combined and its relatives, W3C, and JSON Lines.

use super::{Outcome, Output, for_each_line};
use crate::record::{Record, Skip, Source};
use robotsmith_matcher::Crawler;
use rustc_hash::FxHashMap;
use serde_json::Value;
use std::borrow::Cow;
use std::io::Read;

/// Headers whose crawler is remembered. A log of nothing but new headers must not fill the memory.
const REMEMBERED_HEADERS: usize = 20_000;

struct Hit<'a> {
    url: Cow<'a, str>,
    status: Option<u16>,
    /// Nothing if the log has no such field.
    header: Option<Cow<'a, str>>,
}

/// The target of `GET /path HTTP/1.1`.
fn target(request: &str) -> Option<&str> {
    let (method, rest) = request.split_once(' ')?;
    let target = rest.rsplit_once(" HTTP/").map_or(rest, |(target, _)| target);
    let is_method = !method.is_empty() && method.bytes().all(|byte| byte.is_ascii_uppercase());
    (is_method && (target.starts_with('/') || target.starts_with("http"))).then_some(target)
}

/// Apache and nginx write a byte outside ASCII as `\xHH`, and Apache a quote as `\"`.
fn unescaped(target: &str) -> Cow<'_, str> {
    if target.contains('\\') { target.replace("\\x", "%").replace("\\\"", "%22").into() } else { target.into() }
}

/// The `host:port` that Apache's `vhost_combined` writes before the client's address.
fn virtual_host(line: &str) -> Option<&str> {
    let mut words = line.split(' ');
    let (host, client) = (words.next()?, words.next()?);
    let is_host = client != "-"
        && host.contains('.')
        && host.contains(char::is_alphabetic)
        && client.parse::<std::net::IpAddr>().is_ok();
    is_host.then(|| host.trim_end_matches(":443").trim_end_matches(":80"))
}

fn combined(line: &str) -> Option<Hit<'_>> {
    let mut escaped = false;
    let mut parts = line.split(|c| (c == '"' && !escaped, escaped = c == '\\' && !escaped).0);
    let host = virtual_host(line);
    let mut before = parts.next()?;
    let url = loop {
        match target(parts.next()?) {
            Some(url) => break url,
            None => before = parts.next()?,
        }
    };
    let status_in = |word: Option<&str>| word?.parse().ok().filter(|status| (100..600).contains(status));
    // An AWS load balancer writes its status fourth from the request, before it.
    let status =
        status_in(parts.next()?.split_whitespace().next()).or_else(|| status_in(before.split_whitespace().nth_back(3)));
    let quoted: Vec<&str> = parts.step_by(2).collect();
    // The order of fields is configurable, but of these only the referrer is a URL.
    let header = quoted
        .iter()
        .find(|field| {
            field.contains(char::is_alphabetic)
                && (field.contains(' ') || !(field.contains("://") || field.starts_with("www.")))
        })
        .or(quoted.last());
    let url = host
        .filter(|_| url.starts_with('/'))
        .map_or_else(|| unescaped(url), |host| format!("//{host}{}", unescaped(url)).into());
    Some(Hit { url, status, header: header.map(|&header| header.into()) })
}

fn w3c<'a>(line: &'a str, fields: &[String]) -> Option<Hit<'a>> {
    let values: Vec<&str> = line.split(if line.contains('\t') { '\t' } else { ' ' }).collect();
    let value = |name: &str| values.get(fields.iter().position(|field| field == name)?).copied();
    let given = |name: &str| value(name).filter(|value| !matches!(*value, "-" | ""));
    let mut url = given("cs-uri-stem").or_else(|| given("cs-uri"))?.to_owned();
    if let Some(query) = given("cs-uri-query") {
        url = format!("{url}?{query}");
    }
    // CloudFront escapes the percent sign of every escape.
    if value("x-edge-location").is_some() {
        url = url.replace("%25", "%");
    }
    if let Some(host) = given("x-host-header").or_else(|| given("cs-host")).filter(|_| url.starts_with('/')) {
        url = format!("//{host}{url}");
    }
    let header = value("cs(user-agent)")
        .map(|header| percent_encoding::percent_decode_str(header).decode_utf8_lossy().replace('+', " ").into());
    (values.len() == fields.len()).then(|| Hit {
        url: url.into(),
        status: given("sc-status").and_then(|status| status.parse().ok()),
        header,
    })
}

/// The first of these keys, at any depth, ignoring case, `_` and `-`.
fn field<'v>(value: &'v Value, names: &[&str]) -> Option<&'v Value> {
    let object = value.as_object()?;
    let is = |key: &str, name: &str| {
        key.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase()).eq(name.bytes())
    };
    let here = names.iter().find_map(|name| object.iter().find(|(key, value)| !value.is_object() && is(key, name)));
    here.map(|(_, value)| value.get(0).unwrap_or(value))
        .or_else(|| object.values().find_map(|inner| field(inner, names)))
}

fn json(line: &str) -> Option<Hit<'static>> {
    let value: Value = serde_json::from_str(line).ok()?;
    let text = |names| field(&value, names).and_then(Value::as_str);
    let whole = text(&["clientrequesturi", "requesturi", "requesturl", "url"]).or_else(|| target(text(&["request"])?));
    let mut url = whole.or_else(|| text(&["uri", "path", "clientrequestpath"]))?.to_owned();
    if let Some(query) =
        text(&["args", "query", "querystring"]).filter(|query| !matches!(*query, "" | "-") && !url.contains('?'))
    {
        url = format!("{url}?{}", query.trim_start_matches('?'));
    }
    if let Some(host) = text(&["clientrequesthost", "httphost", "host"])
        .filter(|host| url.starts_with('/') && host.contains(char::is_alphabetic) && host.contains('.'))
    {
        url = format!("//{host}{url}");
    }
    let status = field(&value, &["edgeresponsestatus", "status", "statuscode"])
        .and_then(|status| status.to_string().trim_matches('"').parse().ok());
    let header = text(&["clientrequestuseragent", "httpuseragent", "useragent", "agent", "ua"])
        .map(|header| header.to_owned().into());
    Some(Hit { url: url.into(), status, header })
}

pub(super) fn is_one(sample: &str) -> bool {
    let is_request = |line: &str| {
        line.contains(" HTTP/")
            && (line.contains("] \"") || !line.starts_with(['"', '/']))
            && combined(line).is_some_and(|hit| hit.status.is_some())
    };
    sample.starts_with('{') || sample.lines().take(20).any(|line| line.starts_with("#Fields:") || is_request(line))
}

pub(super) fn read(input: &mut dyn Read, out: &mut Output) -> Outcome {
    let mut fields: Vec<String> = Vec::new();
    let mut crawlers: FxHashMap<String, Option<u8>> = FxHashMap::default();
    for_each_line(input, |bytes, number| {
        let line = str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from);
        if let Some(names) = line.strip_prefix("#Fields:") {
            fields = names.split_whitespace().map(str::to_ascii_lowercase).collect();
        }
        let hit = match bytes[0] {
            b'#' => Err(Skip::Heading),
            b'{' => json(&line).ok_or(Skip::Unreadable),
            _ if fields.is_empty() => combined(&line).ok_or(Skip::Unreadable),
            _ => w3c(&line, &fields).ok_or(Skip::Unreadable),
        };
        let judged = hit.and_then(|hit| {
            if hit.url.contains('\u{FFFD}') {
                return Err(Skip::Encoding);
            }
            let Some(header) = hit.header.as_deref() else { return Ok((None, hit)) };
            if !crawlers.contains_key(header) {
                if crawlers.len() == REMEMBERED_HEADERS {
                    crawlers.clear();
                }
                let position = Crawler::in_header(header)
                    .and_then(|crawler| Crawler::catalogue().iter().position(|known| known.token == crawler.token));
                crawlers.insert(header.to_owned(), position.and_then(|position| u8::try_from(position).ok()));
            }
            Ok((Some(crawlers[header].ok_or(Skip::NotCrawler)?), hit))
        });
        match judged {
            Ok((crawler, hit)) => {
                out.record(Record { status: hit.status, ..Record::new(&hit.url, Source::Hit(crawler)) })?
            }
            Err(reason) => out.skip(reason, number, bytes),
        }
        Ok(())
    })
}
