//! `robotsmith watch`, against hosts that these tests start on loopback.

use serde_json::Value;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::process::Command;
use std::sync::{Arc, Barrier, Mutex};
use tempfile::TempDir;

const OPEN: &str = "User-agent: *\nDisallow: /cart/\n";
const CLOSED: &str = "User-agent: *\nDisallow: /\n";

struct Host {
    origin: String,
    requests: Arc<Mutex<Vec<String>>>,
}

/// `answer` gets the number of the request, and gives a status with any headers, and a body.
fn host(answer: impl Fn(usize) -> (String, &'static str) + Send + 'static) -> Host {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let host = Host { origin: format!("http://{}", listener.local_addr().unwrap()), requests: Arc::default() };
    let requests = host.requests.clone();
    std::thread::spawn(move || {
        for (number, mut stream) in listener.incoming().flatten().enumerate() {
            let mut reader = BufReader::new(&stream);
            let head: Vec<String> =
                reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
            let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
            let mut body = String::new();
            reader.take(length.unwrap_or(0)).read_to_string(&mut body).unwrap();
            requests.lock().unwrap().push(body);
            let (status, body) = answer(number);
            let _ = write!(
                stream,
                "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
                body.len()
            );
        }
    });
    host
}

/// Gives these answers in turn, and then the last again.
fn answering(answers: &[(u16, &'static str)]) -> Host {
    let answers = answers.to_vec();
    host(move |number| {
        let (status, body) = answers[number.min(answers.len() - 1)];
        (format!("{status} Status"), body)
    })
}

struct Run {
    code: i32,
    states: Vec<String>,
    all_output: String,
}

fn watch(folder: &TempDir, list: &[&str], flags: &[&str]) -> Run {
    fs::write(folder.path().join("hosts"), list.join("\n")).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_robotsmith"))
        .args(["watch", "hosts", "--approved", "approved", "--format", "jsonl"])
        .args(flags)
        .current_dir(folder)
        .output()
        .unwrap();
    let rows = String::from_utf8(output.stdout).unwrap();
    let state = |row| serde_json::from_str::<Value>(row).unwrap()["state"].as_str().unwrap().to_owned();
    Run {
        code: output.status.code().unwrap(),
        states: rows.lines().map(state).collect(),
        all_output: rows + &String::from_utf8(output.stderr).unwrap(),
    }
}

#[test]
fn each_host_gets_a_row_in_order_and_a_passing_failure_is_retried_once() {
    let same = answering(&[(200, OPEN)]);
    let target = same.origin.clone();
    let hosts = [
        host(move |_| (format!("301 Moved\r\nLocation: {target}/robots.txt"), "")),
        answering(&[(200, OPEN), (429, ""), (200, "user-agent: *\ndisallow: /cart/")]),
        answering(&[(200, OPEN), (200, CLOSED)]),
        answering(&[(200, ""), (404, "")]),
        answering(&[(404, "")]),
        answering(&[(200, OPEN), (503, OPEN)]),
    ];
    let (folder, list) = (TempDir::new().unwrap(), hosts.each_ref().map(|host| &*host.origin));
    let first = watch(&folder, &list, &["--approve"]);
    assert_eq!((first.code, first.states), (0, vec!["new".to_owned(); 6]));
    let second = watch(&folder, &list, &[]);
    assert_eq!((second.code, &*second.states.join(" ")), (1, "same text-only changed changed same failed"));
    assert_eq!(hosts[5].requests.lock().unwrap().len(), 3);
    assert_eq!(watch(&folder, &list, &["--approve"]).code, 1);
    assert_eq!(watch(&folder, &list[..5], &[]).code, 0);
}

#[test]
fn open_staging_and_broken_pins_fail_though_approved_and_reach_the_webhook_as_text() {
    let (shop, chat, folder) = (answering(&[(200, OPEN)]), answering(&[(200, "")]), TempDir::new().unwrap());
    let secret = format!("{}/services/SECRET", chat.origin);
    assert_eq!(watch(&folder, &[&shop.origin], &["--approve", "--webhook", &secret]).code, 0);
    assert!(chat.requests.lock().unwrap().is_empty());

    fs::write(folder.path().join("pins"), "robotsmith-pins 1\nallow /cart/?a&b \"<!channel>\"\n").unwrap();
    let run = watch(
        &folder,
        &[&format!("{} staging", shop.origin), &format!("{} pins", shop.origin)],
        &["--webhook", &secret],
    );
    let posts = chat.requests.lock().unwrap().clone();
    let text = serde_json::from_str::<Value>(&posts[0]).unwrap()["text"].to_string();
    assert_eq!((run.code, posts.len()), (1, 1));
    assert!(
        text.contains("Staging is open") && text.contains("?a&amp;b") && text.contains("&lt;!channel&gt;"),
        "{text}"
    );

    let broken_chat = answering(&[(500, "")]);
    let failed = watch(
        &folder,
        &[&format!("{} staging", shop.origin)],
        &["--webhook", &format!("{}/SECRET", broken_chat.origin)],
    );
    assert_eq!(failed.code, 2);
    assert!(![run, failed].iter().any(|run| run.all_output.contains("SECRET")));
}

/// No host answers until all have been asked, which only fetching them at once can bring about.
#[test]
fn hosts_are_fetched_side_by_side() {
    let all_asked = Arc::new(Barrier::new(60));
    let waiting = |_| {
        let all_asked = all_asked.clone();
        host(move |_| {
            all_asked.wait();
            ("200 OK".into(), OPEN)
        })
    };
    let hosts: Vec<Host> = (0..60).map(waiting).collect();
    let run = watch(&TempDir::new().unwrap(), &hosts.iter().map(|host| &*host.origin).collect::<Vec<_>>(), &[]);
    assert_eq!(run.states, vec!["new"; 60]);
}
