//! Who may talk to the server: whoever has the printed address, from the page at that address.

use axum::extract::{Query, Request};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC};
use serde::Deserialize;

use super::Shared;

/// What is escaped in a part of an address.
pub const NOT_PLAIN: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

#[derive(Deserialize)]
struct Credentials {
    token: String,
}

pub async fn guard(app: Shared, request: Request, next: Next) -> Response {
    let mut response = match refusal(&request, &app.token) {
        Some(why) => (StatusCode::FORBIDDEN, why).into_response(),
        None => next.run(request).await,
    };
    let headers = [
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::X_FRAME_OPTIONS, "DENY"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn refusal(request: &Request, token: &str) -> Option<&'static str> {
    // Any port will do, so that a tunnel works. Another name means that someone pointed theirs at this machine.
    let host = request.headers().get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let is_loopback =
        |host: &Authority| ["127.0.0.1", "localhost", "[::1]"].contains(&host.host()) && !host.as_str().contains('@');
    let Some(host) = host.filter(is_loopback) else { return Some("Ludarium answers only at a loopback address.") };
    if request.headers().get(header::ORIGIN).is_some_and(|origin| *origin != format!("http://{host}")) {
        return Some("Ludarium answers only its own page.");
    }
    // Hashes compare in constant time.
    let given =
        Query::<Credentials>::try_from_uri(request.uri()).ok().map(|given| blake3::hash(given.token.as_bytes()));
    (given != Some(blake3::hash(token.as_bytes())))
        .then_some("Open the whole address that Ludarium printed, with its token.")
}
