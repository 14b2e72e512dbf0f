//! Builder actions, as text before and after.

use robotsmith_matcher::edit::{Action, History, LineIds};
use robotsmith_matcher::{Document, Field};

#[track_caller]
fn check(before: &str, action: Action, after: &str) {
    let edited = action.apply(&Document::parse(before)).document;
    assert_eq!(String::from_utf8_lossy(edited.bytes()), after);
}

fn pattern(line: usize, typed: &str) -> Action {
    Action::SetPattern { line, typed: typed.into(), enabled: true }
}

#[test]
fn a_field_changes_alone() {
    check("User-agent: *\r\n  disallow:/a  #why", pattern(2, "/b"), "User-agent: *\r\n  disallow:/b  #why");
    check(
        "User-agent: *\nDisallow: /a\n",
        pattern(2, "https://x.example/ü?a#top"),
        "User-agent: *\nDisallow: /%C3%BC?a\n",
    );
    check("User-agent: *\nDisallow: /a\n", pattern(2, "b\nAllow: /#"), "User-agent: *\nDisallow: /b%20Allow:%20/%23\n");
    check("User-agent: *\nDisallow: /a # why\n", Action::Flip(2), "User-agent: *\nAllow: /a # why\n");
    check("Allow: /a\n", pattern(1, "Disallow: /b # x"), "Allow: /b\n");
    check("Disalow /a\n", Action::SetComment { line: 1, typed: "x\ry".into() }, "Disalow /a # x y\n");
}

#[test]
fn a_group_is_held_open_until_its_first_real_rule() {
    let cleared = "User-agent: a\n# Disallow:\nAllow:\nUser-agent: b\n";
    check("User-agent: a\nDisallow: /x\nUser-agent: b\n", pattern(2, ""), cleared);
    check(cleared, pattern(2, "/y"), "User-agent: a\nDisallow: /y\nUser-agent: b\n");
    check(
        "User-agent: a\nDisallow:\n",
        Action::AddRule { card: 0, allow: false, typed: "/".into() },
        "User-agent: a\nDisallow: /\n",
    );
    check(
        "User-agent: a\nCrawl-delay: 1",
        Action::AddGroup { agent: "b".into() },
        "User-agent: a\nCrawl-delay: 1\nAllow:\n\nUser-agent: b\nAllow:",
    );
}

#[test]
fn a_rule_moves_with_its_comment() {
    check(
        "User-agent: a\n# why\nDisallow: /x # and\n\nUser-agent: b\n# other\nAllow: /y\n",
        Action::MoveLine { line: 3, card: 1, before: Some(7) },
        "User-agent: a\nAllow:\n\nUser-agent: b\n# why\nDisallow: /x # and\n# other\nAllow: /y\n",
    );
}

#[test]
fn a_nudge_steps_over_a_rule_and_its_comment_then_into_the_next_group() {
    let file = "User-agent: a\nAllow: /1\n# why\nAllow: /2\nUser-agent: b\nAllow: /3\n";
    let nudge = |line, up| Action::nudge(&Document::parse(file), line, up);
    check(file, nudge(2, false).unwrap(), "User-agent: a\n# why\nAllow: /2\nAllow: /1\nUser-agent: b\nAllow: /3\n");
    check(file, nudge(4, false).unwrap(), "User-agent: a\nAllow: /1\nUser-agent: b\n# why\nAllow: /2\nAllow: /3\n");
    assert_eq!((nudge(2, true), nudge(6, false)), (None, None));
}

#[test]
fn groups_move_and_go_without_the_sitemap() {
    let two = "# first\nUser-agent: a\nDisallow: /x\n\nUser-agent: b\n\nSitemap: https://e.example/s\n";
    let swapped = "User-agent: b\nAllow:\n\n# first\nUser-agent: a\nDisallow: /x\n\nSitemap: https://e.example/s\n";
    check(two, Action::MoveGroup { card: 0, before: 2 }, swapped);
    check(two, Action::MoveGroup { card: 1, before: 0 }, swapped);
    check("User-agent: a\nSitemap: s\nDisallow: /\n", Action::DeleteGroup(0), "Sitemap: s\n");
    check("User-agent: a\nAllow:\n", Action::Delete(1), "User-agent: a\nAllow:\n");
    check(
        "User-agent: a\nAllow:\n",
        Action::AddLine { card: None, field: Field::Sitemap, typed: "s".into() },
        "User-agent: a\nAllow:\n\nSitemap: s\n",
    );
}

#[test]
fn cloudflares_block_is_read_only_and_left_out() {
    let served = "# BEGIN Cloudflare Managed content\nUser-agent: *\nAllow: /\n# END Cloudflare Managed Content\nUser-agent: *\nDisallow: /a\n";
    for action in [Action::Delete(3), Action::DeleteGroup(0), Action::MoveLine { line: 6, card: 0, before: None }] {
        check(served, action, served);
    }
    let document = Document::parse(served);
    assert_eq!(document.own_bytes(), b"User-agent: *\nDisallow: /a\n");
    assert_eq!(document.with_display(&served.replace("Allow: /\n", "Allow: /x\n")), None);
    assert!(document.with_display(&served.replace("/a", "/b")).is_some());
}

#[test]
fn typing_in_a_textarea_keeps_what_it_cannot_show() {
    let document = Document::parse(&b"\xEF\xBB\xBF# caf\xE9\r\nDisallow: /a\r\n"[..]);
    assert_eq!(document.display(), "# caf\u{FFFD}\nDisallow: /a\n");
    let edited = document.with_display("# caf\u{FFFD}\nnew\nDisallow: /a\n").unwrap();
    assert_eq!(edited.bytes(), b"\xEF\xBB\xBF# caf\xE9\r\nnew\r\nDisallow: /a\r\n");
}

#[test]
fn typing_is_undone_as_one_step() {
    let [a, b, c] = ["x", "xy", "xyz"].map(Document::parse);
    let mut history = History::default();
    history.record(&a, &b, false);
    history.record(&b, &c, true);
    assert_eq!(history.undo(&c), Some(a.clone()));
    assert!(!history.can_undo());
    assert_eq!(history.redo(&a), Some(c));
}

#[test]
fn lines_keep_their_identity_when_moved_or_edited() {
    let [first, moved, edited] = ["a\nb\nc\n", "c\na\nb\n", "c\nA\nb\n"].map(Document::parse);
    let ids = LineIds::default().follow(&Document::default(), &first, None);
    let later = ids.follow(&first, &moved, None).follow(&moved, &edited, None);
    assert_eq!([1, 2, 3].map(|line| later.of(line)), [3, 1, 2].map(|line| ids.of(line)));
}

#[test]
fn lines_keep_their_identity_across_a_huge_gap() {
    let gap = "\n".repeat(300_000);
    let [first, second] = [format!("a\n{gap}b\nc\n"), format!("c\nnew\n{gap}a\nb\n")].map(Document::parse);
    let ids = LineIds::default().follow(&Document::default(), &first, None);
    let later = ids.follow(&first, &second, None);
    let new_lines = [1, 300_002, 300_003].map(|line| later.line(ids.of(line).unwrap()));
    assert_eq!(new_lines, [Some(300_003), Some(300_004), Some(1)]);
    assert_eq!((later.of(0), later.of(300_005)), (None, None));
}
