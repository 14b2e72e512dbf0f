//! What `package/index.js` calls. Batches cross as one string and one array, since each crossing costs more than a match.

use robotsmith_analysis::findings::{self, Scope};
use robotsmith_analysis::{Prover, compare};
use robotsmith_matcher::{Crawler, Dialect, Document, MAX_FILE_BYTES, Origin, Reading, Site, Url, verdict_name};
use robotsmith_messages::{phrase, say, t};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// A file, with the crawler and site to ask about.
#[wasm_bindgen]
pub struct File {
    document: Document,
    /// Nothing for every crawler, or for Googlebot where one is needed.
    crawler: Option<Crawler>,
    site: Option<Origin>,
    reading: Reading,
}

#[wasm_bindgen]
impl File {
    #[wasm_bindgen(constructor)]
    pub fn new(
        bytes: Vec<u8>,
        agent: Option<String>,
        dialect: Option<String>,
        site: Option<String>,
    ) -> Result<Self, JsError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(JsError::new(&t::too_large(&"robots.txt")));
        }
        let site = site
            .map(|site| Origin::parse(&site).ok_or_else(|| JsError::new(&format!("{site} is not a site"))))
            .transpose()?;
        let dialect = dialect
            .map(|name| Dialect::named(&name).ok_or_else(|| JsError::new(&format!("{name} is not a dialect"))))
            .transpose()?;
        let crawler =
            dialect.into_iter().fold(Crawler::from_input(agent.as_deref().unwrap_or("Googlebot")), Crawler::in_dialect);
        let document = Document::parse(bytes);
        Ok(Self {
            reading: Reading::new(&document, &crawler),
            crawler: (agent.is_some() || dialect.is_some()).then_some(crawler),
            document,
            site,
        })
    }

    /// For each line of `urls`: the deciding line times 8, plus 4 if uncertain, plus 0, 1 or 2 for allow, disallow or other site.
    pub fn test(&self, urls: &[u8], any_site: bool) -> Vec<u32> {
        let (urls, mut start) = (str::from_utf8(urls).unwrap_or_default(), 0);
        let lines = memchr::memchr_iter(b'\n', urls.as_bytes())
            .chain([urls.len()])
            .map(move |end| &urls[std::mem::replace(&mut start, end + 1)..end]);
        let site = if any_site { Site::Any } else { Site::choose(self.site.clone(), lines.clone()) };
        let code = |url: Url| {
            let verdict = site.holds(&url).then(|| self.reading.judge(&url.path));
            verdict.map_or(2, |verdict| {
                (verdict.line.unwrap_or(0) as u32) << 3
                    | u32::from(verdict.doubt.is_some()) << 2
                    | u32::from(!verdict.allowed)
            })
        };
        lines.map(Url::prepare).map(code).collect()
    }

    /// Why a URL's verdict is uncertain.
    pub fn doubt(&self, url: &str) -> Option<String> {
        self.reading.judge(&Url::prepare(url).path).doubt.map(|doubt| phrase::doubt(doubt, &self.reading.crawler))
    }

    /// The findings, as JSON.
    pub fn lint(&self) -> String {
        let findings = findings::lint(
            &Prover::new(),
            &self.document,
            &Scope { crawler: self.crawler.clone(), site: self.site.clone() },
        );
        let row = |finding: &findings::Finding| {
            let (severity, message) = (finding.severity.name(), say(&finding.message));
            json!({ "code": finding.code, "severity": severity, "line": finding.line, "message": message, "agents": &*finding.agents, "example": finding.example })
        };
        findings.iter().filter(|finding| !finding.dismissed).map(row).collect::<Value>().to_string()
    }

    /// How a newer file differs, as JSON.
    pub fn diff(&self, new: &Self) -> String {
        let comparison = compare(&Prover::new(), &self.document, &new.document, self.crawler.as_ref());
        let areas = comparison.changes.iter().flat_map(|change| change.areas.iter().map(move |area| (change, area))).map(|(change, area)| {
            let (old, new) = (verdict_name(!area.now_allowed), verdict_name(area.now_allowed));
            json!({ "agents": change.crawlers, "example": area.example, "old": old, "new": new, "oldLine": area.old_line, "newLine": area.new_line })
        });
        let more = comparison.changes.iter().any(|change| change.more);
        json!({ "identical": comparison.same_verdicts(), "changes": areas.collect::<Value>(), "more": more, "undecided": comparison.undecided }).to_string()
    }
}
