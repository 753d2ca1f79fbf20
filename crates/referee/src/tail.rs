/// The end of a stream that may be of any length.
#[derive(Default)]
pub(crate) struct Tail {
    bytes: Vec<u8>,
}

impl Tail {
    const KEPT: usize = 4096;

    pub(crate) fn push(&mut self, bytes: &[u8]) {
        // One byte more than is shown tells that there was more.
        self.bytes.extend_from_slice(&bytes[bytes.len().saturating_sub(Self::KEPT + 1)..]);
        self.bytes.drain(..self.bytes.len().saturating_sub(Self::KEPT + 1));
    }

    pub(crate) fn text(&self) -> String {
        let text = String::from_utf8_lossy(&self.bytes);
        // The JVM announces the options that the referee gave it; that is not the program's doing.
        let lines: Vec<_> = text.lines().filter(|line| !line.starts_with("Picked up JAVA_TOOL_OPTIONS")).collect();
        format!("{}{}", if self.bytes.len() > Self::KEPT { "…" } else { "" }, lines.join("\n"))
    }
}
