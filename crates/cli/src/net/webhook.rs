//! Posts a message to a chat's webhook. Its address is a secret, so no error may hold it.

use super::fetcher::Fetcher;
use anyhow::{Result, anyhow, ensure};

/// Slack cuts a message at 40,000 characters.
const MOST_LINES: usize = 40;
const LONGEST_LINE: usize = 600;

pub fn check_address(address: &str) -> Result<()> {
    ensure!(
        url::Url::parse(address).is_ok_and(|url| matches!(url.scheme(), "http" | "https")),
        "--webhook takes an http or https address"
    );
    Ok(())
}

/// Slack reads `<…>` as a link or a mention, and these three escapes are all that it knows.
fn as_text(line: &str) -> String {
    let line: String = line.chars().take(LONGEST_LINE).map(|c| if c.is_control() { ' ' } else { c }).collect();
    line.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

pub fn post(address: &str, lines: &[String]) -> Result<()> {
    let mut text: Vec<String> = lines.iter().take(MOST_LINES).map(|line| as_text(line)).collect();
    if lines.len() > MOST_LINES {
        text.push(robotsmith_messages::t::more(&(lines.len() - MOST_LINES)));
    }
    let message = serde_json::json!({ "text": text.join("\n"), "mrkdwn": false, "unfurl_links": false });
    let status = Fetcher::for_typed(address, false)
        .post_json(address, &message.to_string())
        .map_err(|_| anyhow!("the webhook could not be reached"))?;
    ensure!((200..300).contains(&status), "the webhook answered with status {status}");
    Ok(())
}
