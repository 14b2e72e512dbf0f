//! The site that is built into the command.

use axum::Router;
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use include_dir::{Dir, include_dir};

static SITE: Dir = include_dir!("$ROBOTSMITH_SITE");

async fn file(address: Uri) -> Response {
    let path = Some(address.path().trim_start_matches('/')).filter(|path| !path.is_empty()).unwrap_or("index.html");
    let kind = mime_guess::from_path(path).first_or_text_plain().to_string();
    SITE.get_file(path).map_or(StatusCode::NOT_FOUND.into_response(), |file| {
        ([(header::CONTENT_TYPE, kind)], file.contents()).into_response()
    })
}

pub fn files() -> Router {
    Router::new().fallback(file)
}
