//! A plugin on WordPress's `robots_txt` filter.

use crate::Export;
use robotsmith_matcher::Document;
use robotsmith_messages::t;

/// The filter runs last, so that what other plugins add cannot change a verdict.
const PLUGIN: &str = r#"<?php
/**
 * Plugin Name: robots.txt from Robotsmith
 * Description: Serves the robots.txt below.
 */

defined( 'ABSPATH' ) || exit;

add_filter(
	'robots_txt',
	function ( $output, $public ) {
		// While "Discourage search engines" is ticked, WordPress's own answer stands.
		if ( ! $public ) {
			return $output;
		}
		return implode(
			'',
			array(
LINES			)
		);
	},
	PHP_INT_MAX,
	2
);
"#;

/// A double-quoted PHP string with exactly these bytes, written in ASCII so that no editor can change them.
fn literal(bytes: &[u8]) -> String {
    let escape = |&byte: &u8| match byte {
        b'\n' => "\\n".into(),
        b'\r' => "\\r".into(),
        b'"' | b'$' | b'\\' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).into(),
        _ => format!("\\x{byte:02X}"),
    };
    format!("\"{}\"", bytes.iter().map(escape).collect::<String>())
}

pub(crate) fn export(draft: &Document) -> Export {
    let lines: String = draft
        .bytes()
        .split_inclusive(|&byte| byte == b'\n')
        .map(|line| format!("\t\t\t\t{},\n", literal(line)))
        .collect();
    Export {
        code: Some(PLUGIN.replace("LINES", &lines)),
        notes: vec![t::wordpress_plugins().into()],
        is_incomplete: false,
    }
}
