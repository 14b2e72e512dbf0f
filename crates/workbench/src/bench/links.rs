//! Following a link. A link can open a site or add one, but it never changes what the visitor has stored.

use super::Workbench;
use super::arrivals::is_known_to;
use crate::Page;
use crate::site::{Contents, NamedFile};
use crate::tester::{Tester, agent_named};
use robotsmith_matcher::{MAX_FILE_BYTES, Origin, Url};
use robotsmith_messages::{bulk, t};
use robotsmith_project::Link;
use std::sync::Arc;

impl Workbench {
    pub fn follow_link(&mut self, link: &Link) {
        let place = link.page.as_deref().unwrap_or_default();
        let (page, lesson) = place.split_once('/').unwrap_or((place, ""));
        self.page = Page::named(page).unwrap_or_default();
        self.is_reviewing = false;
        self.lesson = lesson.to_owned();

        if let Some(packed) = &link.packed {
            let ticket = self.ticket();
            match Link::unpack(packed) {
                Ok(project) => self.place_project(&ticket, project),
                Err(error) => self.alert(t::not_read(&t::the_link(), &bulk::format_error(error))),
            }
        } else if let Some(robots) = &link.robots {
            self.open_linked_file(link, robots);
        } else if !link.urls.is_empty() || link.site.is_some() || link.agent.is_some() {
            self.show_linked_urls(link);
        }
    }

    fn open_linked_file(&mut self, link: &Link, robots: &str) {
        if robots.len() > MAX_FILE_BYTES {
            return self.alert(t::too_large(&t::the_link()));
        }
        let NamedFile { document, .. } = NamedFile::new("", robots);
        let site_of_host = link.site.as_deref().and_then(Origin::parse).and_then(|host| self.site_of(&host));
        // The bookmarklet sends the same file from every page of a site.
        let has_file = |id| {
            self.find(id).is_some_and(|site| is_known_to(&site.contents(), &document) && !site.differs_from_old_file())
        };
        if let Some(id) = site_of_host.filter(|&id| has_file(id)) {
            self.open(id);
            return self.site_mut().borrow(&link.urls, link.agent.as_deref().map(agent_named));
        }
        let tester = Tester {
            urls: Arc::new(link.urls.join("\n")),
            agent: agent_named(link.agent.as_deref().unwrap_or_default()),
            site: link.site.clone().unwrap_or_default(),
            is_staging: link.is_staging,
        };
        let id =
            self.add(Contents { draft: document.clone(), old_file: Some(document), tester, ..Contents::default() }).id;
        self.open(id);
    }

    /// URLs that come without a file are judged by the visitor's file for their host, and by no other.
    fn show_linked_urls(&mut self, link: &Link) {
        let named = link.site.as_deref().and_then(Origin::parse);
        let host = named.or_else(|| link.urls.iter().find_map(|url| Url::prepare(url).origin()));
        if let Some(host) = host {
            match self.site_of(&host) {
                Some(id) => self.open(id),
                None => {
                    self.open_example();
                    self.address = host.to_string();
                    self.say(t::link_needs_file(&host));
                }
            }
        }
        self.site_mut().borrow(&link.urls, link.agent.as_deref().map(agent_named));
    }
}
