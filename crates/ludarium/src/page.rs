//! The app as one HTML document. The server sends it bare; a report is the same page with a run inside.

use ludarium_lab::Handout;

const FONT: &str = include_str!("../dist/font.css");
const STYLE: &str = include_str!("../dist/app.css");
const LIBRARIES: &str = include_str!("../dist/vendor.js");
const EDITOR: &str = include_str!("../dist/editor.js");
const APP: &str = include_str!("../dist/app.js");
const ICON: &str = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E\
    %3Crect width='7' height='16' rx='2' fill='%232f6fde'/%3E%3Crect x='9' y='9' width='7' height='7' rx='2' fill='%23e07b1a'/%3E%3C/svg%3E";

pub fn page(handout: Option<&Handout>) -> String {
    // Without `<`, no name or output can close the element.
    let data = serde_json::to_string(&handout).expect("plain data").replace('<', "\\u003c");
    let nonce = crate::server::secret();
    let editor =
        if handout.is_none() { format!(r#"<script nonce="{nonce}">{EDITOR}</script>"#) } else { String::new() };
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-{nonce}'; style-src 'unsafe-inline'; img-src data:; font-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'">
<title>Ludarium</title>
<link rel="icon" href="{ICON}">
<style>{FONT}{STYLE}</style>
</head>
<body>
<script type="application/json" id="handout">{data}</script>
<script nonce="{nonce}">{LIBRARIES}</script>{editor}
<script nonce="{nonce}">{APP}</script>
</body>
</html>
"#
    )
}
