//! "Is this URL blocked?", answered from the site's live file.

use super::{Ticket, Workbench};
use crate::intake::Door;
use crate::site::NamedFile;
use robotsmith_matcher::{Crawler, Document, Origin, Path, Reading, Url};
use robotsmith_messages::{phrase, t};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The crawlers that an answer speaks for.
const ANSWERED_FOR: [&str; 5] = ["Googlebot", "bingbot", "YandexBot", "OAI-SearchBot", "GPTBot"];

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub host: Origin,
    pub path: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Check {
    #[default]
    None,
    Fetching(Question),
    /// The file is to be pasted: one for this question's host, with what the server said, or else any file.
    Paste(Option<Question>, String),
    Answered(Question, Arc<Document>),
}

/// The crawlers for which one line gives a URL one verdict.
#[derive(Clone, Debug, PartialEq)]
pub struct Ruling {
    pub allowed: bool,
    pub sentence: String,
}

impl Question {
    /// What a file answers, starting with Googlebot.
    pub fn rulings(&self, file: &Document) -> Vec<Ruling> {
        let (mut order, mut crawlers) = (Vec::new(), BTreeMap::<_, Vec<&str>>::new());
        for token in ANSWERED_FOR {
            let verdict = Reading::new(file, &Crawler::named(token)).judge(&Path::prepare(&self.path));
            let key = (verdict.allowed, verdict.line, verdict.doubt.is_some());
            if !crawlers.contains_key(&key) {
                order.push(key);
            }
            crawlers.entry(key).or_default().push(token);
        }
        let ruling = |key @ (allowed, line, is_uncertain): (bool, Option<usize>, bool)| {
            let (names, rule) = (crawlers[&key].join(", "), phrase::quoted_line(file, line));
            let sentence = match line {
                None => t::check_no_rule(&names),
                Some(_) if allowed => t::check_open(&names, &rule),
                Some(_) => t::check_blocked(&names, &rule),
            };
            Ruling {
                allowed,
                sentence: if is_uncertain { format!("{sentence} ({})", t::uncertain()) } else { sentence },
            }
        };
        order.into_iter().map(ruling).collect()
    }
}

impl Workbench {
    /// Takes a typed URL or host. Gives the host whose file to fetch, and the ticket for that.
    pub fn begin_check(&mut self, typed: &str) -> Option<(Origin, Ticket)> {
        let url = Url::prepare(typed.trim());
        let Some(host) = url.origin() else {
            self.say(t::check_needs_host());
            return None;
        };
        self.check = Check::Fetching(Question { host: host.clone(), path: url.path.as_str().into() });
        self.arrivals.move_on();
        Some((host, self.ticket()))
    }

    fn question_for(&self, host: &Origin) -> Option<Question> {
        match &self.check {
            Check::Fetching(question) | Check::Paste(Some(question), _) if question.host == *host => {
                Some(question.clone())
            }
            _ => None,
        }
    }

    /// The file of `host` could not be fetched, so the user is asked for it.
    pub fn ask_for_paste(&mut self, host: &Origin, why: String) {
        if let Some(question) = self.question_for(host) {
            self.check = Check::Paste(Some(question), why);
        }
    }

    /// Answers the question about `host` from its file, and opens its site. A draft with edits stays as it is.
    pub fn answer_check(&mut self, ticket: &Ticket, host: &Origin, landed: &str, bytes: &[u8]) {
        let Some(question) = self.question_for(host) else { return };
        let asked = format!("{host}/robots.txt");
        let file = NamedFile::new(&asked, bytes);
        if self.is_awaited(ticket) {
            let own = self.site_of(&Origin::of_robots_txt(landed).unwrap_or(host.clone())).and_then(|id| self.find(id));
            let edited = own.filter(|site| site.old_file.as_ref().is_none_or(|old| old.document != *site.draft()));
            if let Some(id) = edited.map(|site| site.id) {
                self.switch_to(id);
            } else {
                self.place_fetched(ticket, Door::Live(host.clone()), &asked, landed, bytes);
            }
            self.test(&question.path, &[]);
        }
        self.check = Check::Answered(question, file.document);
    }

    /// Takes text that was pasted as a robots.txt, for where this door leads.
    pub fn place_pasted(&mut self, door: Door, text: &str) {
        if text.len() > robotsmith_matcher::MAX_FILE_BYTES {
            return self.alert(t::too_large(&t::pasted_text()));
        }
        let ticket = self.ticket();
        match (&door, &self.check) {
            (Door::Live(host), Check::Paste(Some(question), _)) if question.host == *host => {
                self.answer_check(&ticket, host, "", text.as_bytes())
            }
            _ => {
                self.check = Check::None;
                self.place_robots(ticket, door, NamedFile::new(t::pasted_text(), text));
            }
        }
    }
}
