//! Which of a log's named fields hold the path, query, host, agent and status.
//!
//! Every server names them differently, so a field must hold the right kind of value. Names settle which of several to take.

use super::{Hit, host_in, is_header, on_host, status_in, target};
use crate::read::columns::{column_named, holds_url, joined};
use crate::read::{Output, Progress};
use crate::record::{Columns, Options, Problem, Role, Skip};
use csv::ByteRecord;
use percent_encoding::percent_decode_str;
use std::borrow::Cow;
use std::collections::BTreeMap;

/// How the names of a role's fields end, best first, without case or punctuation.
fn usual_names(role: Role) -> &'static [&'static str] {
    match role {
        Role::Url => {
            &["requesturi", "requesturl", "urloriginal", "url", "request", "uristem", "requestpath", "uri", "path"]
        }
        Role::Query => &["uriquery", "querystring", "query", "args"],
        Role::Host => {
            &["hostheader", "requesthost", "reqhost", "httphost", "urldomain", "vhost", "host", "servername", "domain"]
        }
        Role::Agent => &["useragent", "useragentoriginal", "agent", "ua"],
        Role::Status => &["edgeresponsestatus", "downstreamstatus", "scstatus", "statuscode", "status", "responsecode"],
    }
}

/// Words in the names of fields that are about another request or machine.
const ELSEWHERE: [&str; 14] = [
    "refer",
    "upstream",
    "backend",
    "serviceurl",
    "redirect",
    "location",
    "cookie",
    "remote",
    "clienthost",
    "filepath",
    "originresponse",
    "originstatus",
    "substatus",
    "logname",
];

/// Statuses by which a column with an unknown name can be told from one of sizes or times.
const COMMON_STATUSES: [u16; 14] = [200, 204, 206, 301, 302, 304, 307, 308, 401, 403, 404, 429, 500, 503];

fn cell(row: &ByteRecord, column: usize) -> Option<Cow<'_, str>> {
    let text = row.get(column)?.trim_ascii();
    (!matches!(text, b"" | b"-")).then(|| String::from_utf8_lossy(text))
}

/// W3C logs write a header's spaces as `+` or `%20`, and older CloudFront logs escape it twice.
fn plain_header(written: &str) -> String {
    let once = percent_decode_str(written).decode_utf8_lossy();
    percent_decode_str(&once).decode_utf8_lossy().replace('+', " ")
}

fn suits(role: Role, value: &str, has_usual_name: bool) -> bool {
    match role {
        Role::Url => target(value).is_some() || holds_url(value.as_bytes()),
        Role::Query => {
            has_usual_name || (value.contains('=') && !value.contains([' ', ';', '/']) && !value.ends_with('='))
        }
        // CloudFront's own name for a distribution is not what the visitor asked for.
        Role::Host => host_in(value).is_some_and(|host| !host.ends_with(".cloudfront.net")),
        Role::Agent => is_header(value),
        Role::Status => status_in(value).is_some_and(|status| has_usual_name || COMMON_STATUSES.contains(&status)),
    }
}

/// How well a column fits a role, where less is better; nothing if it does not.
fn rank(role: Role, name: &str, values: &[Cow<str>]) -> Option<usize> {
    let name: String = name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect();
    let by_name = usual_names(role).iter().position(|usual| name.ends_with(usual));
    let suiting = values.iter().filter(|value| suits(role, value, by_name.is_some())).count();
    let is_clearly_named = match role {
        Role::Query => by_name.is_some(),
        Role::Agent => name.ends_with("useragent"),
        Role::Url | Role::Host | Role::Status => false,
    };
    let is_machine = role == Role::Host && by_name.is_none() && (name.ends_with("name") || name.contains("file"));
    if is_machine
        || ELSEWHERE.iter().any(|word| name.contains(word))
        || !(is_clearly_named || suiting * 2 > values.len())
    {
        return None;
    }
    // Of two fields with unknown names, the one with whole URLs is likelier the referrer.
    let is_whole = values.first().is_some_and(|value| value.starts_with("http"));
    Some(by_name.unwrap_or(usual_names(role).len() + usize::from(is_whole)))
}

pub(in crate::read) struct LogFields {
    names: Vec<String>,
    url: usize,
    others: BTreeMap<Role, usize>,
    /// CloudFront escapes the percent sign of every escape.
    is_escaped_twice: bool,
}

impl LogFields {
    pub fn choose(names: &[String], rows: &[&ByteRecord], options: &Options) -> Result<Self, Problem> {
        let values: Vec<Vec<Cow<str>>> =
            (0..names.len()).map(|column| rows.iter().filter_map(|row| cell(row, column)).collect()).collect();
        let mut chosen = BTreeMap::new();
        for role in Role::ALL {
            let free = (0..names.len()).filter(|column| !chosen.values().any(|taken| taken == column));
            let column = match options.columns.get(&role).map(|wanted| wanted.trim()) {
                Some("0") if role != Role::Url => None,
                Some(wanted) => Some(column_named(names, wanted)?),
                None => {
                    let ranked = free.filter_map(|column| Some((rank(role, &names[column], &values[column])?, column)));
                    ranked.min().map(|(_, column)| column)
                }
            };
            chosen.extend(column.map(|column| (role, column)));
        }
        Ok(Self {
            url: chosen.remove(&Role::Url).ok_or(Problem::NoUrls)?,
            others: chosen,
            is_escaped_twice: names.iter().any(|name| name.eq_ignore_ascii_case("x-edge-location")),
            names: names.to_vec(),
        })
    }

    /// Whether a table with these fields is a log, and not an export of pages.
    pub fn is_of_requests(&self) -> bool {
        let is_query = |&column: &usize| {
            !self.names[column].to_ascii_lowercase().ends_with("query") || self.names[column].contains("uri")
        };
        self.others.contains_key(&Role::Agent)
            || self
                .others
                .get(&Role::Query)
                .is_some_and(|column| is_query(column) && self.others.contains_key(&Role::Status))
    }

    pub fn columns(&self) -> Columns {
        Columns {
            names: self.names.clone(),
            url: self.url,
            is_crawl: false,
            log_fields: Some(self.others.clone()),
            ..Columns::default()
        }
    }

    fn hit<'a>(&self, row: &'a ByteRecord) -> Result<Hit<'a>, Skip> {
        let field = |role| cell(row, *self.others.get(&role)?);
        let written = cell(row, self.url).ok_or(Skip::NoUrl)?;
        let mut url = target(&written).unwrap_or(&written).to_owned();
        if !holds_url(url.as_bytes()) {
            return Err(if url.contains('/') { Skip::Doubtful } else { Skip::Unreadable });
        }
        if let Some(query) = field(Role::Query).filter(|query| !url.contains('?') && query != "?") {
            url = format!("{url}?{}", query.trim_start_matches('?'));
        }
        if self.is_escaped_twice {
            url = url.replace("%25", "%");
        }
        let header = self.others.contains_key(&Role::Agent).then(|| field(Role::Agent).unwrap_or_default());
        Ok(Hit {
            url: on_host(field(Role::Host).as_deref().and_then(host_in), url.into()),
            status: field(Role::Status).and_then(|status| status_in(&status)),
            header: header.map(|header| if header.contains(' ') { header } else { plain_header(&header).into() }),
        })
    }

    pub fn take(&self, row: &ByteRecord, number: u64, out: &mut Output) -> Progress {
        // With more or fewer values than names, they may have slipped into the wrong fields.
        let hit = if row.len() == self.names.len() { self.hit(row) } else { Err(Skip::Doubtful) };
        out.hit(hit, number, || joined(row))
    }
}

/// Holds a log's first rows back until they show which fields to take.
#[derive(Default)]
pub(super) struct NamedRows {
    pub names: Vec<String>,
    waiting: Vec<(ByteRecord, u64)>,
    fields: Option<LogFields>,
}

impl NamedRows {
    pub fn is_settled(&self) -> bool {
        self.fields.is_some()
    }

    /// Adds a field, which the rows so far lack.
    pub fn add_name(&mut self, name: &str) {
        self.names.push(name.to_owned());
        for (row, _) in &mut self.waiting {
            row.push_field(b"");
        }
    }

    pub fn push(&mut self, row: &ByteRecord, number: u64, out: &mut Output) -> Progress {
        if let Some(fields) = &self.fields {
            return fields.take(row, number, out);
        }
        self.waiting.push((row.clone(), number));
        if self.waiting.len() < crate::read::SAMPLE_ROWS { Ok(()) } else { self.finish(out) }
    }

    pub fn finish(&mut self, out: &mut Output) -> Progress {
        if self.waiting.is_empty() {
            return Ok(());
        }
        let rows: Vec<&ByteRecord> = self.waiting.iter().map(|(row, _)| row).collect();
        let fields = self.fields.insert(LogFields::choose(&self.names, &rows, out.options)?);
        out.summary.columns.get_or_insert_with(|| fields.columns());
        for (row, number) in self.waiting.drain(..) {
            fields.take(&row, number, out)?;
        }
        Ok(())
    }
}
