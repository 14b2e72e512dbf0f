//! Each site keeps its own work, whatever arrives late and whatever another tab does.

mod browser;

use browser::*;
use robotsmith_analysis::tasks::Task;
use robotsmith_bulk::Summary;
use robotsmith_matcher::Document;
use robotsmith_project::{Draft, Pin, Project};
use robotsmith_workbench::editor::{Command, Offer, TypedField};
use robotsmith_workbench::intake::{AtSight, Door, at_sight};
use robotsmith_workbench::saving::Record;
use robotsmith_workbench::site::{NamedFile, example};
use robotsmith_workbench::url_files::Step;
use robotsmith_workbench::{Check, Download, Page, Workbench};

/// With `b.example` open.
fn two_sites() -> (Browser, Workbench) {
    let mut browser = Browser::default();
    let mut tab = browser.open_tab();
    load(&mut tab, "a.example", "/a");
    load(&mut tab, "b.example", "/b");
    browser.save(&mut tab);
    (browser, tab)
}

fn pin(path: &str) -> Pin {
    Pin { allow: false, path: path.into(), agent: "Googlebot".into() }
}

/// Does the reader's steps, and gives the names of the files that it read.
fn read_all(tab: &mut Workbench) -> Vec<String> {
    let mut names = Vec::new();
    while let Some(step) = tab.next_reading_step() {
        tab.begin_reading_step(&step);
        if let Step::Read(file) = step {
            tab.file_was_read(file.id, Ok(Summary::default()));
            names.push(file.name);
        }
    }
    names
}

fn add_urls(tab: &mut Workbench, name: &str) {
    let ticket = tab.ticket();
    tab.add_url_file(&ticket, name);
}

#[test]
fn each_site_has_its_own_undo_history() {
    let (_, mut tab) = two_sites();
    type_pattern(&mut tab, "/edited");
    open_host(&mut tab, "a.example");
    tab.edit(Command::Undo);
    assert_eq!(text(&tab), file("/a"));
    open_host(&mut tab, "b.example");
    tab.edit(Command::Undo);
    assert_eq!(text(&tab), file("/b"));
    tab.new_site();
    assert!(!tab.site().editor.can_undo());
}

#[test]
fn a_file_that_a_template_replaces_is_kept() {
    let (mut browser, mut tab) = two_sites();
    let task = Task::Template { name: "shop".into(), merge: false };
    tab.apply(&task, &tab.base_for(&task), Document::parse(file("/template")));
    browser.save(&mut tab);
    assert_eq!(browser.versions_of(tab.open_key()), [file("/b")]);
}

#[test]
fn a_preview_of_an_earlier_file_is_not_applied() {
    let (_, mut tab) = two_sites();
    let base = tab.base_for(&Task::Tidy);
    type_pattern(&mut tab, "/newer");
    tab.apply(&Task::Tidy, &base, Document::parse(file("/tidied")));
    assert_eq!(text(&tab), file("/newer"));
}

#[test]
fn work_survives_a_reload_before_or_during_its_write() {
    let (mut browser, mut tab) = two_sites();
    type_pattern(&mut tab, "/first");
    let under_way = tab.next_write().unwrap();
    browser.write(&under_way);
    type_pattern(&mut tab, "/second");
    browser.reload(&mut tab);
    assert_eq!((text(&tab), tab.sites().count()), (file("/second"), 2));
}

#[test]
fn another_host_is_another_site_and_is_stored_once() {
    let (mut browser, mut tab) = two_sites();
    tab.pin(vec![pin("/b")]);
    load(&mut tab, "https://A.example:443/x", "/a2");
    assert_eq!((text(&tab), tab.site().pins.len()), (file("/a2"), 0));
    browser.save(&mut tab);
    assert_eq!(browser.drafts().len(), 2);
    assert_eq!(browser.versions_of(tab.open_key()), [file("/a")]);
}

#[test]
fn a_file_pasted_while_the_address_names_another_host_is_that_hosts() {
    let (_, mut tab) = two_sites();
    tab.address = "c.example".into();
    assert!(!tab.paste(&file("/c")));
    assert_eq!(tab.site().host(), Some(host("c.example")));
    open_host(&mut tab, "b.example");
    assert_eq!(text(&tab), file("/b"));
}

#[test]
fn a_late_file_is_filed_under_its_own_site() {
    let (mut browser, mut tab) = two_sites();
    let door = Door::Live(host("slow.example"));
    let (picked, loading) = (tab.ticket(), tab.begin_load(&host("slow.example"), &door));
    open_host(&mut tab, "a.example");
    tab.place_robots(loading, door, NamedFile::new("", file("/slow")));
    assert!(!tab.receive(&picked, Door::Open, "robots.txt", file("/picked").into()));
    assert_eq!(text(&tab), file("/a"));
    assert_eq!(tab.alerts.len(), 2);

    browser.save(&mut tab);
    open_host(&mut tab, "slow.example");
    assert_eq!(text(&tab), file("/slow"));
    open_host(&mut tab, "b.example");
    assert_eq!((text(&tab), browser.versions_of(tab.open_key())), (file("/b"), vec![file("/picked")]));
}

#[test]
fn of_two_files_the_one_asked_for_last_wins_whichever_arrives_first() {
    for is_in_order in [true, false] {
        let (_, mut tab) = two_sites();
        let mut asked = [(tab.ticket(), "/older"), (tab.ticket(), "/newer")];
        if !is_in_order {
            asked.reverse();
        }
        for (ticket, path) in asked {
            tab.place_robots(ticket, Door::Open, NamedFile::new("", file(path)));
        }
        assert_eq!(text(&tab), file("/newer"));
    }
}

#[test]
fn a_load_does_not_land_over_what_was_typed_meanwhile() {
    let (_, mut tab) = two_sites();
    let door = Door::Live(host("b.example"));
    let ticket = tab.begin_load(&host("b.example"), &door);
    type_pattern(&mut tab, "/typed");
    tab.place_robots(ticket, door, NamedFile::new("", file("/live")));
    assert_eq!(text(&tab), file("/typed"));
}

#[test]
fn the_reader_holds_only_the_open_sites_files() {
    let (_, mut tab) = two_sites();
    add_urls(&mut tab, "b.csv");
    assert_eq!(read_all(&mut tab), ["b.csv"]);
    open_host(&mut tab, "a.example");
    assert_eq!(tab.files_to_judge(), None);
    assert!(read_all(&mut tab).is_empty());
    assert_eq!(tab.files_to_judge(), Some(Vec::new()));
    open_host(&mut tab, "b.example");
    assert_eq!(tab.files_to_judge(), None);
    assert_eq!(read_all(&mut tab), ["b.csv"]);
}

#[test]
fn cancelling_twice_keeps_the_files_that_were_read() {
    let (_, mut tab) = two_sites();
    add_urls(&mut tab, "read.csv");
    read_all(&mut tab);
    add_urls(&mut tab, "endless.log");
    tab.begin_reading_step(&tab.next_reading_step().unwrap());
    assert!(tab.cancel_reading());
    tab.reader_was_replaced();
    tab.begin_reading_step(&tab.next_reading_step().unwrap());
    assert!(!tab.cancel_reading());
    assert_eq!(tab.site().url_files.read().map(|file| &file.name).collect::<Vec<_>>(), ["read.csv"]);
}

#[test]
fn a_sitemap_is_claimed_once() {
    let (_, mut tab) = two_sites();
    let addresses = ["https://b.example/s.xml".to_owned(), "https://b.example/s.xml".to_owned()];
    assert_eq!(tab.claim_sitemaps(&addresses).len(), 1);
    assert!(tab.claim_sitemaps(&addresses).is_empty());
}

#[test]
fn a_link_without_a_file_changes_nothing_that_is_stored() {
    let (mut browser, mut tab) = two_sites();
    let before = browser.stored();
    follow(&mut tab, "url=/linked&agent=bingbot");
    assert!(tab.site().editor.tester.urls.starts_with("/linked"));
    follow(&mut tab, "url=https://a.example/x");
    assert_eq!(text(&tab), file("/a"));
    follow(&mut tab, "site=c.example&url=/y");
    assert!(tab.site().is_example());
    browser.save(&mut tab);
    assert_eq!(browser.stored(), before);

    load(&mut tab, "c.example", "/c");
    assert_eq!(*tab.site().editor.tester.urls, "/y");
}

#[test]
fn a_file_goes_where_it_belongs_whatever_it_was_put_on() {
    let (_, mut tab) = two_sites();
    tab.page = Page::Bulk;
    let ticket = tab.ticket();
    assert!(!tab.receive(&ticket, Door::Drop, "robots (1).txt", file("/cdn").into()));
    tab.place_dropped(Some(host("cdn.example")));
    assert_eq!(tab.site().host_files.len(), 1);

    tab.page = Page::Compare;
    assert_eq!(at_sight("Pages.CSV", 10, tab.page), AtSight::Urls);
    let ticket = tab.ticket();
    assert!(tab.receive(&ticket, Door::NewFile, "export.txt", b"URL,Clicks\n/a,1\n/b,2\n".into()));
    assert!(!tab.receive(&ticket, Door::NewFile, "photo.png", b"\x89PNG\0\0\0\x01\x02\x03".into()));
    assert_eq!(text(&tab), file("/b"));

    type_pattern(&mut tab, "/typed");
    tab.page = Page::Guide;
    tab.edit(Command::Undo);
    assert!(!tab.paste(&file("/pasted")));
    assert_eq!(text(&tab), file("/typed"));
}

#[test]
fn whatever_is_removed_can_be_brought_back() {
    let (mut browser, mut tab) = two_sites();
    tab.pin(vec![pin("/1"), pin("/2")]);
    tab.unpin("/1", "Googlebot");
    tab.restore_removed();
    assert_eq!(tab.site().pins, [pin("/1"), pin("/2")]);

    tab.keep_version();
    let (id, key) = (tab.site().id, tab.open_key().to_owned());
    open_host(&mut tab, "a.example");
    browser.save(&mut tab);
    tab.delete(id);
    browser.save(&mut tab);
    assert_eq!(browser.drafts().len(), 1);
    tab.undelete(id);
    browser.save(&mut tab);
    assert_eq!((browser.drafts().len(), browser.versions_of(&key)), (2, vec![file("/b")]));
}

#[test]
fn two_tabs_that_do_not_clash_share_one_site() {
    let (mut browser, mut first) = two_sites();
    let mut second = browser.open_tab();
    second.download();
    second.pin(vec![pin("/b")]);
    browser.save(&mut second);
    type_pattern(&mut first, "/edited");
    browser.save(&mut first);
    assert_eq!((first.sites().count(), text(&first), first.site().pins.len()), (2, file("/edited"), 1));
    assert!(first.alerts.is_empty());
}

#[test]
fn two_tabs_that_clash_keep_both_files_under_different_names() {
    let (mut browser, mut first) = two_sites();
    first.keep_version();
    browser.save(&mut first);
    let mut second = browser.open_tab();
    type_pattern(&mut first, "/first");
    type_pattern(&mut second, "/second");
    browser.save(&mut first);
    browser.save(&mut second);
    assert_eq!((text(&second), second.site().title()), (file("/second"), "https://b.example (copy)"));
    assert_eq!(browser.versions_of(second.open_key()), [file("/b")]);
    browser.reload(&mut first);
    assert_eq!(text(&first), file("/first"));
}

#[test]
fn a_site_that_another_tab_deleted_is_not_opened() {
    let (mut browser, mut first) = two_sites();
    let mut second = browser.open_tab();
    let find = |tab: &Workbench| tab.sites().find(|site| site.host() == Some(host("a.example"))).unwrap().id;
    let listed = find(&first);
    second.delete(find(&second));
    browser.save(&mut second);
    first.sync(&browser.stored());
    first.open(listed);
    assert_eq!((text(&first), first.alerts.len()), (file("/b"), 1));
}

#[test]
fn the_example_is_not_a_site() {
    let mut browser = Browser::default();
    let mut tab = browser.open_tab();
    type_pattern(&mut tab, "/edited");
    browser.reload(&mut tab);
    assert!(text(&tab).contains("/edited") && tab.site().old_file.is_none() && tab.sites().count() == 0);
    assert_eq!(tab.plan_download(), Download::AtOnce);

    let task = Task::Template { name: "shop".into(), merge: true };
    assert!(tab.base_for(&task).bytes().is_empty());
    tab.apply(&task, &tab.base_for(&task), Document::parse(file("/template")));
    assert_eq!((text(&tab), tab.sites().count()), (file("/template"), 1));
}

#[test]
fn a_file_typed_over_the_example_becomes_a_site() {
    let mut tab = Browser::default().open_tab();
    tab.edit(Command::Type(TypedField::Text, file("/mine")));
    assert!(!tab.site().is_example() && tab.site().host().is_none());
    tab.open_example();
    assert_eq!(text(&tab), example::TEXT);
}

#[test]
fn a_draft_of_format_1_opens_whole_but_for_the_example_as_its_old_file() {
    let project = Project {
        robots: file("/a").into(),
        baseline: Some(example::TEXT.into()),
        urls: "/x".into(),
        agent: "bingbot".into(),
        site: "a.example".into(),
        any_site: true,
        pins: vec![pin("/a")],
        ..Project::default()
    };
    let draft = Draft { name: "Shop".into(), saved_at: 1, project: project.clone(), ..Draft::default() }.to_bytes();
    let mut browser = Browser::default();
    browser.records.insert("1".into(), Record { key: "1".into(), stamp: "1".into(), draft });
    let tab = browser.open_tab();
    assert_eq!(
        (tab.site().title(), tab.site().project()),
        ("Shop", Project { baseline: None, name: "Shop".into(), ..project })
    );
    assert!(!tab.has_unsaved_work());
}

#[test]
fn a_failure_to_save_is_told_until_saving_works_again() {
    let (mut browser, mut tab) = two_sites();
    browser.is_full = true;
    type_pattern(&mut tab, "/edited");
    browser.save(&mut tab);
    assert!(tab.is_saving_failed());
    browser.is_full = false;
    browser.save(&mut tab);
    assert!(!tab.is_saving_failed() && !tab.has_unsaved_work());
}

#[test]
fn a_check_that_is_answered_late_never_takes_the_screen() {
    let (_, mut tab) = two_sites();
    let (host, ticket) = tab.begin_check("c.example/c/page").unwrap();
    tab.edit(Command::Type(TypedField::Text, "User-agent: *\nDisallow: /typed\n".into()));
    tab.answer_check(&ticket, &host, "", b"User-agent: *\nDisallow: /c\n");
    assert!(tab.site().draft().display().contains("/typed"));
    let Check::Answered(question, file) = &tab.check else { panic!("{:?}", tab.check) };
    assert!(question.rulings(file).iter().all(|ruling| !ruling.allowed));
}

#[test]
fn a_file_that_is_named_after_a_host_names_its_site() {
    for (name, title) in
        [("www.shop.example.txt", "www.shop.example"), ("robots.txt", "Untitled"), ("a.b.bak", "Untitled")]
    {
        let mut tab = Browser::default().open_tab();
        let ticket = tab.ticket();
        assert!(!tab.receive(&ticket, Door::Open, name, file("/a").into()));
        assert_eq!(tab.site().title(), title);
    }
}

#[test]
fn a_file_opened_over_another_clients_draft_can_become_a_site_of_its_own() {
    let (mut browser, mut tab) = two_sites();
    tab.set_note("For b".into());
    let (id, before) = (tab.site().id, tab.site().project());
    let ticket = tab.ticket();
    assert!(!tab.receive(&ticket, Door::Open, "robots.txt", b"User-agent: *\nDisallow: /c\n".to_vec()));
    assert_eq!(tab.site().editor.message.as_ref().unwrap().offer, Some(Offer::OwnSite));

    tab.open_as_own_site();
    tab.open_as_own_site();
    assert_eq!(tab.sites().count(), 3);
    assert_eq!(tab.site().draft().bytes(), b"User-agent: *\nDisallow: /c\n");
    assert_eq!((tab.site().host(), &*tab.site().note), (None, ""));
    tab.open(id);
    assert_eq!((tab.site().project(), &*tab.site().note), (before, "For b"));
    assert!(!tab.site().editor.can_undo() && !tab.site().editor.can_redo());
    browser.save(&mut tab);
    assert_eq!(browser.versions_of(tab.open_key()), [file("/b")]);
}
