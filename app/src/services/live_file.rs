//! Loading a host's live robots.txt.

use super::dialogs::Served;
use super::fetching::{Failure, Fetched, fetch_robots, through_fetcher};
use super::{Bench, Dialog, Dialogs, Storage};
use futures::future::join_all;
use leptos::task::spawn_local;
use robotsmith_matcher::{IMITATED, Origin};
use robotsmith_messages::{phrase, t};
use robotsmith_workbench::editor::Command;
use robotsmith_workbench::intake::Door;
use robotsmith_workbench::site::NamedFile;

#[derive(Clone, Copy)]
pub struct LiveFiles {
    pub bench: Bench,
    pub dialogs: Dialogs,
    pub storage: Storage,
}

/// What each imitated crawler is served. Nothing without the local fetcher, since a page cannot set its User-Agent.
async fn served_to_crawlers(address: &str, file: &[u8]) -> Option<Vec<Served>> {
    let ask = async |crawler: &str| {
        let answer =
            through_fetcher(address, crawler).await?.map(|fetched| fetched.body).map_err(|failure| match failure {
                Failure::Status(status) => status.to_string(),
                failure => failure.in_words(address),
            });
        let (sentence, other_file) = phrase::served(crawler, answer, file);
        Some(Served { sentence, other_file })
    };
    join_all(IMITATED.map(|(crawler, _)| ask(crawler))).await.into_iter().collect()
}

impl LiveFiles {
    /// Opens the host in the address field as its own site.
    pub fn load_address(self) {
        match self.bench.peek(|bench| Origin::parse(&bench.address)) {
            Some(host) => self.load(host.clone(), Door::Live(host)),
            None => self.bench.act(|bench| bench.say(t::type_a_site())),
        }
    }

    /// Makes the open site's live file the one that its draft is compared with.
    pub fn load_as_old_file(self) {
        let host = self.bench.act(|bench| {
            if bench.site().host().is_none() {
                bench.move_to_address();
            }
            bench.site().host()
        });
        match host {
            Some(host) => self.load(host, Door::OldFile),
            None => self.load_address(),
        }
    }

    /// Answers whether a typed URL is blocked by its site's live file.
    pub fn check(self, typed: &str) {
        let Some((host, ticket)) = self.bench.act(|bench| bench.begin_check(typed)) else { return };
        let address = format!("{host}/robots.txt");
        spawn_local(async move {
            let fetched = fetch_robots(&address).await;
            self.storage.sync().await;
            self.bench.act(|bench| match fetched {
                Ok(Fetched { body, address: landed, .. }) => bench.answer_check(&ticket, &host, &landed, &body),
                Err(Failure::Status(404 | 410)) => bench.answer_check(&ticket, &host, &address, b""),
                // Most sites do not let another site's page read their file, which is nobody's fault.
                Err(Failure::Unreachable) => bench.ask_for_paste(&host, String::new()),
                Err(failure) => bench.ask_for_paste(&host, failure.in_words(&address)),
            });
        });
    }

    pub fn load(self, host: Origin, door: Door) {
        let ticket = self.bench.act(|bench| bench.begin_load(&host, &door));
        let address = format!("{host}/robots.txt");
        spawn_local(async move {
            let fetched = fetch_robots(&address).await;
            // Another tab may have stored this host since.
            self.storage.sync().await;
            match fetched {
                Ok(Fetched { body, address: landed, .. }) => {
                    let is_draft = matches!(door, Door::Live(_));
                    self.bench.act(|bench| bench.place_fetched(&ticket, door, &address, &landed, &body));
                    let said = self
                        .bench
                        .peek(|bench| bench.site().editor.message.clone())
                        .map_or_default(|message| message.text);
                    if is_draft && let Some(served) = served_to_crawlers(&address, &body).await {
                        self.report_served(&ticket, &address, &said, served);
                    }
                }
                Err(Failure::Status(404 | 410)) if matches!(door, Door::OtherHost(_)) => self.bench.act(|bench| {
                    bench.place_robots(ticket, door, NamedFile::new(&address, ""));
                    bench.say(t::host_has_no_file(&host));
                }),
                Err(failure) if self.bench.peek(|bench| bench.is_awaited(&ticket)) => {
                    self.bench.act(|bench| bench.edit(Command::DismissMessage));
                    self.dialogs.open(Dialog::NotLoaded { host, why: failure.in_words(&address), door });
                }
                Err(failure) => self.bench.act(|bench| bench.alert(failure.in_words(&address))),
            }
        });
    }

    fn report_served(self, ticket: &robotsmith_workbench::Ticket, address: &str, said: &str, served: Vec<Served>) {
        let sentences = served.iter().map(|served| served.sentence.as_str()).collect::<Vec<_>>().join(" ");
        let differs = served.iter().any(|served| served.other_file.is_some());
        match (self.bench.peek(|bench| bench.is_awaited(ticket)), differs) {
            (true, true) => self.dialogs.open(Dialog::ServedDifferently(served)),
            (true, false) => self.bench.act(|bench| bench.say(format!("{said} {sentences}"))),
            (false, true) => self.bench.act(|bench| bench.alert(format!("{address}: {sentences}"))),
            (false, false) => {}
        }
    }
}
