//! The built command, on files.

use serde_json::{Value, json};
use std::fs;
use std::process::Command;
use tempfile::TempDir;

const SHOP: &str = "User-agent: *\r\nAllow: /cart/help\r\nDisallow: /cart/\r\nDisallow: /cart/x\r\n";

struct Run {
    code: i32,
    out: String,
    errors: String,
    folder: TempDir,
}

impl Run {
    fn rows(&self, keys: &[&str]) -> Value {
        let pick =
            |line| keys.iter().map(|key| serde_json::from_str::<Value>(line).unwrap()[key].clone()).collect::<Value>();
        self.out.lines().map(pick).collect()
    }
}

fn run(files: &[(&str, &str)], arguments: &str) -> Run {
    let folder = TempDir::new().unwrap();
    [("shop", SHOP)].iter().chain(files).for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let output = Command::new(env!("CARGO_BIN_EXE_robotsmith"))
        .args(arguments.split(' '))
        .current_dir(&folder)
        .output()
        .unwrap();
    Run {
        code: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        errors: String::from_utf8(output.stderr).unwrap(),
        folder,
    }
}

#[test]
fn test_gives_verdicts_in_order_and_marks_other_sites() {
    let list = [("list", "https://a.example/cart/help\nhttps://b.example/cart/\ncart/ü\n")];
    let tested = run(&list, "test shop https://a.example/cart/ --urls list --format jsonl");
    assert_eq!(
        tested.rows(&["verdict", "line", "uncertain"]),
        json!([["disallow", 3, null], ["allow", 2, null], ["other-site", null, null], ["disallow", 3, null]])
    );
    assert!(tested.code == 0 && tested.errors.contains("https://a.example"));
    assert_eq!(run(&[], "test shop https://b.example/ --site a.example --expect allow").code, 1);
    assert_eq!(run(&[], "test shop https://a.example/ https://b.example/ --any-site --expect allow").code, 0);
    assert!(
        run(&[("old", "User-agent: msnbot\nDisallow: /")], "test old /a --agent bingbot").out.contains("uncertain")
    );
}

#[test]
fn a_command_that_cannot_do_its_job_exits_2() {
    let huge = "#".repeat((10 << 20) + 1);
    for arguments in [
        "test missing /a",
        "test shop",
        "test huge /a",
        "test shop --urls shop",
        "check shop --pins shop",
        "diff - -",
        "serve nowhere",
        "test shop --urls cut --expect allow",
    ] {
        let failed = run(&[("huge", &huge), ("cut", "URL,Day\n/a,1\n/b,2\n/cart/a,b,3\n")], arguments);
        assert!(failed.code == 2 && !failed.errors.is_empty(), "{arguments}");
    }
}

#[test]
fn lint_fails_only_on_an_error_and_fixes_in_place() {
    let linted = run(&[], "lint shop --format jsonl --agent Googlebot");
    assert_eq!((linted.code, linted.rows(&["code", "line", "agents"])), (0, json!([["no-effect", 4, ["Googlebot"]]])));
    assert_eq!(run(&[("staging", "User-agent: *\nDisallow: /")], "lint staging").code, 1);
    let fixed = run(&[], "lint shop --fix");
    assert_eq!(
        fs::read_to_string(fixed.folder.path().join("shop")).unwrap(),
        SHOP.replace("Disallow: /cart/x\r\n", "")
    );
    assert_eq!(fs::read_dir(&fixed.folder).unwrap().count(), 1);
    assert_eq!(run(&[], "tidy shop").out, SHOP.replace("Disallow: /cart/x\r\n", ""));
}

#[test]
fn diff_lists_areas_or_the_users_urls_heaviest_first() {
    let files = [
        ("new", "User-agent: *\nDisallow: /cart/\n"),
        ("same", &SHOP.replace("/cart/x", "/cart/y")),
        ("urls", "URL,Clicks\n/cart/help/a,1\n/,9\n/cart/help/b,5\n"),
    ];
    let areas = run(&files, "diff shop new --agent bingbot --format jsonl");
    assert_eq!(
        (areas.code, areas.rows(&["agent", "example", "old", "new"])),
        (1, json!([["bingbot", "/cart/help", "allow", "disallow"]]))
    );
    assert_eq!(
        run(&files, "diff shop new --urls urls --format jsonl").rows(&["url"]),
        json!([["/cart/help/b"], ["/cart/help/a"]])
    );
    assert_eq!(run(&files, "diff shop same").code, 0);
}

#[test]
fn check_fails_on_a_broken_pin() {
    let checked = run(
        &[("pins", "robotsmith-pins 1\nallow /cart/help Googlebot\nallow /cart/ bingbot\n")],
        "check shop --pins pins --format jsonl",
    );
    assert_eq!(
        (checked.code, checked.rows(&["expected", "verdict"])),
        (1, json!([["allow", "allow"], ["allow", "disallow"]]))
    );
}

#[test]
fn crawlers_and_report_show_the_grid() {
    let grid = run(&[], "crawlers shop /cart/ --format jsonl").rows(&["agent", "access", "verdicts"]);
    let has = |row: Value| grid.as_array().unwrap().contains(&row);
    assert!(has(json!(["Googlebot", "partly-open", ["disallow"]])) && has(json!(["AdsBot-Google", "open", ["allow"]])));
    assert!(run(&[], "report shop").out.contains(r#"<td class="open">Open</td><td colspan="3">AdsBot-Google"#));
}

#[test]
fn a_file_is_judged_below_the_block_that_cloudflare_will_add() {
    let block =
        "# BEGIN Cloudflare Managed content\nUser-agent: GPTBot\nDisallow: /\n# END Cloudflare Managed Content\n";
    let served = format!("{block}{SHOP}");
    assert_eq!(run(&[("served", &served)], "diff served shop").code, 0);
    let pins = "robotsmith-pins 1\ndisallow / GPTBot\n".to_owned();
    assert_eq!(run(&[("pins", &pins)], "check shop --pins pins").code, 1);
    let exported = pins + &robotsmith_project::write_served_block(&robotsmith_matcher::Document::parse(served));
    assert_eq!(run(&[("pins", &exported)], "check shop --pins pins").code, 0);
}

#[test]
fn lint_lists_the_rules_that_cost_clicks_first() {
    let linted = run(&[("pages.csv", "URL,Clicks\n/cart/1,40\n/a,2\n")], "lint shop --urls pages.csv --format jsonl");
    assert_eq!(
        (linted.code, &linted.rows(&["code", "line", "example"])[0]),
        (1, &json!(["blocked-clicks", 3, "/cart/1"]))
    );
}

#[test]
fn outline_puts_an_allow_under_its_disallow() {
    let outline = run(&[("file", "User-agent: *\nAllow: /a/b\nDisallow: /a/\n")], "outline file --format jsonl");
    assert_eq!(outline.rows(&["depth", "lines"]), json!([[0, [3, 2]], [1, [3, 2]], [2, [2]]]));
}

#[test]
fn csv_passes_no_control_character_to_the_terminal() {
    let tested = run(&[("list", "/a\u{1b}[2J\n")], "test shop --urls list --format csv");
    assert!(tested.out.contains("/a\u{FFFD}[2J") && !tested.out.contains('\u{1b}'));
}

#[test]
fn lint_does_not_pass_while_urls_went_untested() {
    for (rows, code) in [("/c,3", 0), ("files/x.zip,3", 2), ("https://b.example/cart/,3", 2)] {
        let pages = format!("URL,Clicks\n/a,1\n/b,2\n{rows}\n");
        assert_eq!(run(&[("pages.csv", &pages)], "lint shop --site a.example --urls pages.csv").code, code, "{rows}");
    }
}

#[test]
fn suggest_writes_once_and_fails_for_a_url_that_stays_open() {
    let files = [("keep", "/shop/\n/both\n"), ("block", "/shop/?sort=a\n/shop/?sort=b\n"), ("clash", "/both\n")];
    let written = run(&files, "suggest shop --keep keep --block block --write");
    let file = fs::read_to_string(written.folder.path().join("shop")).unwrap();
    assert_eq!(
        (written.code, &*file),
        (0, &*format!("{SHOP}# Sorting: sort\r\nDisallow: /*?sort=\r\nDisallow: /*&sort=\r\n"))
    );
    assert_eq!(run(&[files[0], files[1], ("again", &file)], "suggest again --keep keep --block block").out, file);

    let clash = run(&files, "suggest shop --keep keep --block block --block clash --format jsonl");
    assert_eq!((clash.code, clash.rows(&["urls", "chosen"])), (1, json!([[2, true]])));
    assert!(clash.errors.contains("  /both"));
}

#[test]
fn a_redirect_map_ends_with_go_or_no_go() {
    let files = [
        ("map.csv", "old,new\nhttps://old.example/a,https://new.example/b\n"),
        ("closed", "User-agent: *\nDisallow: /a"),
    ];
    for (flags, verdict) in [
        ("", "No-go: 1 URL was not tested"),
        (" --origin old.example=closed", "No-go: 1 old URL"),
        (" --origin old.example=shop", "Go:"),
    ] {
        let errors = run(&files, &format!("test shop --urls map.csv{flags}")).errors;
        assert!(errors.lines().last().unwrap().starts_with(verdict), "{errors}");
    }
    let linted = run(&files, "lint shop --site new.example --urls map.csv --origin old.example=closed");
    assert!(linted.code == 1 && linted.errors.contains("No-go: 1 old URL"), "{}", linted.errors);
    let blocked = "Line 2 of the robots.txt of https://old.example blocks 1 of these URLs, such as /a";
    assert!(linted.out.contains(&format!("\n  {blocked}\n")), "{}", linted.out);
    let report = run(&files, "report shop --urls map.csv --origin old.example=closed").out;
    assert!(report.contains("No-go: 1 old URL"));
    assert!(report.contains(blocked) && report.contains("<h1>Crawling report for https://new.example</h1>"));
}

#[test]
fn the_urls_before_a_fault_in_a_file_get_their_verdicts() {
    let tested = run(&[("list", &format!("/cart/a\n/{}\n", "b".repeat(2 << 20)))], "test shop --urls list");
    assert_eq!((tested.code, &*tested.out), (2, "disallow   /cart/a  line 3\n"));
}

#[test]
fn export_says_what_a_form_cannot_hold_and_its_code_is_not_taken_for_a_robots_txt() {
    let lossy = run(&[("file", "User-agent: *\nDisallow: /a\nClean-param: ref\n")], "export file --to nextjs");
    assert!(lossy.code == 0 && lossy.errors.contains("“Clean-param: ref” (line 3)"));
    let refused = run(&[("file", "User-agent: *\nDissallow: /a\n")], "export file --to nextjs");
    assert_eq!((refused.code, &*refused.out), (2, ""));
    assert_eq!(run(&[], "export shop --to wordpress --agent bingbot").code, 2);
    for platform in ["wordpress", "nextjs", "shopify --live shop"] {
        let code = run(&[], &format!("export shop --to {platform}")).out;
        assert_eq!(run(&[("code", &code)], "lint code --format jsonl").rows(&["code"]), json!([["not-robots-txt"]]));
    }
}

#[test]
fn a_flag_that_would_do_nothing_is_refused() {
    for (arguments, flag) in [
        ("tidy shop --agent GPTBot", "--agent"),
        ("check shop --pins pins --agent GPTBot", "--agent"),
        ("report shop --format csv", "--format"),
        ("explain --site example.com", "--site"),
        ("lint shop --column 2", "--column"),
    ] {
        let refused = run(&[], arguments);
        assert!(refused.code == 2 && refused.out.is_empty() && refused.errors.contains(flag), "{arguments}");
    }
}
