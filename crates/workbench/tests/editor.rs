//! The builder does what was asked, and nothing else.

use robotsmith_analysis::{Prover, marks};
use robotsmith_matcher::edit::LineId;
use robotsmith_matcher::{Crawler, Dialect, Document};
use robotsmith_workbench::changes::MoveReport;
use robotsmith_workbench::editor::{Batch, Command, Editor, Focus, Offer, Part, Side, TypedField};
use robotsmith_workbench::rows::{Annotations, Order, Row, RowKey};
use robotsmith_workbench::tester::url_at_caret;

const TWO_GROUPS: &str = "User-agent: *\nDisallow: /admin/\nDisallow: /b\n\nUser-agent: Googlebot\nDisallow: /g\n";

fn editor(text: &str) -> Editor {
    Editor::new(Document::parse(text))
}

fn id(editor: &Editor, line: usize) -> LineId {
    editor.file().id_of(line).unwrap()
}

fn type_value(editor: &mut Editor, id: LineId, text: &str) {
    editor.run(Command::Type(TypedField::Value(id), text.into()), 10_000);
}

fn listed_lines(editor: &Editor) -> Vec<usize> {
    editor.items().iter().filter(|item| matches!(item.key, RowKey::Line(_))).map(|item| item.line).collect()
}

#[test]
fn after_a_deletion_the_focus_is_on_no_grip_and_in_the_same_group() {
    let mut editor = editor(TWO_GROUPS);
    let (group, first, second) = (id(&editor, 1), id(&editor, 2), id(&editor, 3));
    editor.run(Command::Delete(first), 0);
    assert_eq!(editor.focus(), Some(Focus { row: RowKey::Line(second), part: Part::Delete }));
    editor.run(Command::Delete(second), 0);
    assert_eq!(editor.focus(), Some(Focus { row: RowKey::Foot(group), part: Part::Value }));
}

#[test]
fn a_command_that_comes_twice_cannot_hit_the_next_line() {
    let mut editor = editor(TWO_GROUPS);
    let delete = Command::Delete(id(&editor, 2));
    editor.run(delete.clone(), 0);
    editor.run(delete, 0);
    assert_eq!(editor.file().document.display(), TWO_GROUPS.replace("Disallow: /admin/\n", ""));
}

#[test]
fn a_move_to_another_group_is_told_for_each_side() {
    let mut editor = editor(TWO_GROUPS);
    let row = RowKey::Line(id(&editor, 2));
    for _ in 0..2 {
        editor.run(Command::Nudge { row, side: Side::Below }, 0);
    }
    let before = editor.last_move().unwrap().before.clone();
    assert_eq!(before.document.display(), TWO_GROUPS);
    let report = MoveReport::of(&Prover::new(), &before.document, &editor.file().document, Some(5)).unwrap();
    let (blocked, opened) = report.text.split_once("is now open to").unwrap();
    assert!(blocked.contains("/admin/ is now blocked for Googlebot") && !blocked.contains("bingbot"), "{blocked}");
    assert!(opened.contains("bingbot") && !opened.contains("Googlebot,"), "{opened}");
}

#[test]
fn an_offer_goes_with_its_message() {
    let mut editor = editor("User-agent: *\nAllow: /a/b\nDisallow: /a\n");
    let moved = id(&editor, 2);
    editor.run(Command::Nudge { row: RowKey::Line(moved), side: Side::Below }, 0);
    editor.run(Command::ReportMove(Some(MoveReport { text: "Moved.".into(), can_sort: true })), 0);
    assert_eq!(editor.message.as_ref().unwrap().offer, Some(Offer::SortGroup(moved)));
    editor.say("Copied.");
    assert_eq!(editor.message.unwrap().offer, None);
}

#[test]
fn a_search_keeps_the_row_being_edited_the_other_groups_and_the_place() {
    let mut editor = editor(TWO_GROUPS);
    let rule = id(&editor, 2);
    editor.run(Command::Search("ADMIN".into()), 0);
    type_value(&mut editor, rule, "/adm");
    assert_eq!(listed_lines(&editor), [2]);
    assert!(editor.items().iter().any(|item| item.key == RowKey::Head(id(&editor, 5))));
    editor.run(Command::Search(String::new()), 0);
    assert_eq!(editor.arrangement().place(), Some(RowKey::Line(rule)));

    editor.run(Command::Search("absent".into()), 0);
    assert!(editor.arrangement().finds_nothing(editor.file(), &editor.items()));
    editor.replace(Document::parse("User-agent: a\n").into());
    assert_eq!(editor.arrangement().words(), "");
}

#[test]
fn a_ranked_row_stays_in_place_while_it_is_retyped() {
    let mut editor = editor(TWO_GROUPS);
    editor.run(Command::SetAgent("bingbot".into()), 0);
    editor.run(Command::SetOrder(Order::AsCrawler), 0);
    let rule = id(&editor, 2);
    for typed in ["", "/"] {
        type_value(&mut editor, rule, typed);
        assert_eq!(listed_lines(&editor), [2, 3]);
    }
    editor.run(Command::RemoveUnfinished { in_use: None }, 0);
    assert_eq!(listed_lines(&editor), [3, 2]);
    assert_eq!(editor.file().document.line(2).text(), "Disallow: /");
}

#[test]
fn a_typed_pattern_is_written_as_it_was_meant_and_the_user_is_told() {
    for (typed, written) in
        [("example.com/admin/", "/admin/"), (".pdf", "/*.pdf"), ("?sort=", "/*?sort="), ("v1.2/x", "/v1.2/x")]
    {
        let mut editor = editor(TWO_GROUPS);
        let rule = id(&editor, 2);
        type_value(&mut editor, rule, typed);
        assert_eq!(editor.typed_in(TypedField::Value(rule)), Some(typed));
        editor.run(Command::Leave(TypedField::Value(rule)), 0);
        assert_eq!(editor.file().document.line(2).value_text(), written);
        assert!(editor.message.unwrap().text.contains(written));
    }
}

#[test]
fn unfinished_rows_and_groups_are_not_handed_out() {
    let mut editor = editor(TWO_GROUPS);
    editor.run(Command::AddRule { group: id(&editor, 1) }, 0);
    editor.run(Command::AddGroup, 0);
    assert!(editor.file().document.display().contains("# Disallow:\n"));
    assert_eq!(editor.finished().display(), TWO_GROUPS);

    editor.run(Command::RemoveUnfinished { in_use: None }, 0);
    assert_eq!(editor.file().document.display(), TWO_GROUPS);
    editor.run(Command::Undo, 0);
    assert_eq!(editor.finished().display(), TWO_GROUPS);
}

#[test]
fn empty_lines_that_a_file_came_with_stay() {
    let text = "User-agent: *\n# Disallow:\nDisallow:\nSitemap:\n";
    let mut editor = editor(text);
    editor.run(Command::RemoveUnfinished { in_use: None }, 0);
    assert_eq!(editor.finished().display(), text);
}

#[test]
fn a_read_only_editor_changes_nothing() {
    let mut editor = editor(TWO_GROUPS);
    editor.read_only = true;
    editor.run(Command::Delete(id(&editor, 2)), 0);
    assert_eq!(editor.file().document.display(), TWO_GROUPS);
}

#[test]
fn badges_name_what_is_news_and_stay_on_their_row_through_an_edit() {
    let mut editor = editor("User-agent: *\nAllow: /x\nDisallow: /shop/\nAllow: /shop/sale/\nDisallow: /*?sort=\n");
    let mut annotations = Annotations::default();
    let found = marks(&Prover::new(), &editor.file().document, &Crawler::named("Googlebot"));
    annotations.set(editor.file().clone(), "Googlebot".into(), found, &[]);
    editor.run(Command::Delete(id(&editor, 2)), 0);

    let item = editor.items().iter().copied().find(|item| item.line == 3).unwrap();
    let row = Row::of(&editor, &annotations, Dialect::Google, item).unwrap();
    let badges: Vec<_> = row.badges.into_iter().map(|badge| badge.text).collect();
    assert_eq!(badges, ["Also beats line 5", "Exception to line 3"]);
    assert!(annotations.is_stale(editor.file(), "Googlebot"));
}

#[test]
fn the_caret_picks_the_url_on_its_line() {
    let text = "/😀\n\n/b\n/c";
    assert_eq!([0, 3, 7, 8, 10].map(|caret| url_at_caret(text, caret)), [0, 0, 1, 1, 2]);
}

fn long_file() -> Editor {
    let folders: String = (0..20)
        .flat_map(|folder| ["", "/de", "/fr"].map(|locale| format!("Disallow: {locale}/f{folder}/\n")))
        .collect();
    let mut editor = editor(&format!(
        "User-agent: *\n{folders}Allow: /f3/open\n\nUser-agent: a\nDisallow: /\nUser-agent: b\nDisallow: /\n"
    ));
    editor.run(Command::ShowOutline, 0);
    editor
}

#[test]
fn every_rule_can_be_reached_in_the_outline() {
    let mut editor = long_file();
    assert_eq!(listed_lines(&editor).len(), 21);
    let rules: Vec<usize> =
        editor.file().document.lines().filter(|line| line.field().is_rule()).map(|line| line.number).collect();
    for line in rules {
        editor.run(Command::GoTo(id(&editor, line)), 0);
        assert!(editor.shows_outline() && listed_lines(&editor).contains(&line), "{line}");
    }
}

#[test]
fn a_rule_in_the_outline_stays_put_while_it_is_typed_and_in_sight_afterwards() {
    let mut editor = long_file();
    editor.run(Command::AddRuleBelow(id(&editor, 2)), 0);
    let (new, before) = (id(&editor, 3), listed_lines(&editor));
    assert_eq!(before[..2], [2, 3]);
    type_value(&mut editor, new, "/f7/deep/");
    assert_eq!(listed_lines(&editor), before);
    editor.run(Command::RemoveUnfinished { in_use: None }, 0);
    assert!(editor.shows_outline() && listed_lines(&editor)[1] != 3 && listed_lines(&editor).contains(&3));
}

#[test]
fn a_folded_row_is_switched_moved_and_deleted_as_one_edit() {
    let mut editor = long_file();
    let original = editor.file().document.display().to_string();
    let select = |editor: &mut Editor| {
        editor.run(Command::Select { row: RowKey::Line(id(editor, 2)), is_selected: true, as_range: false }, 0)
    };
    select(&mut editor);
    editor.run(Command::OnSelected(Batch::Flip), 0);
    assert!(editor.file().document.display().contains("*\nAllow: /f0/\nAllow: /de/f0/\nAllow: /fr/f0/\nDisallow"));
    editor.run(Command::OnSelected(Batch::MoveTo(id(&editor, 64))), 0);
    assert!(
        editor.file().document.display().contains("a\nDisallow: /\nAllow: /f0/\nAllow: /de/f0/\nAllow: /fr/f0/\nUser")
    );
    select(&mut editor);
    editor.run(Command::OnSelected(Batch::Delete), 0);
    assert!(!editor.file().document.display().contains("/f1/"));
    for _ in 0..3 {
        editor.run(Command::Undo, 0);
    }
    assert_eq!(editor.file().document.display(), original);
}

#[test]
fn a_run_of_comments_takes_one_row_until_it_is_opened() {
    let mut editor =
        editor("#\n# One\n\n# Two\nUser-agent: *\n# Alone\nDisallow: /a\n# Disallow: /b\n# Disallow: /c\n");
    assert_eq!(listed_lines(&editor), [6, 7, 8, 9]);
    editor.run(Command::ToggleFold(editor.items()[0].key), 0);
    assert_eq!(listed_lines(&editor), [1, 2, 4, 6, 7, 8, 9]);
}

#[test]
fn a_search_leaves_no_hidden_rule_selected() {
    let mut editor = editor(TWO_GROUPS);
    editor.run(Command::Select { row: RowKey::Line(id(&editor, 2)), is_selected: true, as_range: false }, 0);
    editor.run(Command::Search("/g".into()), 0);
    editor.run(Command::OnSelected(Batch::Delete), 0);
    assert_eq!(editor.file().document.display(), TWO_GROUPS);
}

#[test]
fn enter_stays_in_the_outline_when_the_rule_has_moved_into_a_closed_branch() {
    let mut editor = editor("User-agent: *\nDisallow: /a/1\nDisallow: /a/2\nDisallow: /b\n");
    editor.run(Command::ShowOutline, 0);
    let rule = id(&editor, 4);
    type_value(&mut editor, rule, "/a/3");
    editor.run(Command::AddRuleBelow(rule), 0);
    assert!(editor.shows_outline());
    assert_eq!(listed_lines(&editor), [2, 3, 4, 5]);
}
