//! Cuts the input into messages. The reader of `lsp_server` cannot go on after a bad header, and
//! allocates and awaits whatever length a header claims.

use std::io::{self, Read, Write};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

const LENGTH: &[u8] = b"content-length:";
const CHUNK: usize = 1 << 16;

pub(super) enum Incoming {
    Message(Message),
    /// With the response that says so.
    Malformed(Value),
}

impl Incoming {
    fn of(body: &[u8]) -> Self {
        let refusal = |id: Value, code: ErrorCode, message: String| {
            let error = json!({ "code": code as i32, "message": message });
            Self::Malformed(json!({ "jsonrpc": "2.0", "id": id, "error": error }))
        };
        // An editor may pass on the bytes of a file that is not UTF-8.
        match serde_json::from_str::<Value>(&String::from_utf8_lossy(body)) {
            Err(error) => refusal(Value::Null, ErrorCode::ParseError, error.to_string()),
            Ok(value) => {
                let id = value["id"].clone();
                match value.is_object().then(|| serde_json::from_value(value)) {
                    Some(Ok(message)) => Self::Message(message),
                    _ => refusal(id, ErrorCode::InvalidRequest, "not a message".to_owned()),
                }
            }
        }
    }

    pub(super) fn is_exit(&self) -> bool {
        matches!(self, Self::Message(Message::Notification(notice)) if notice.method == "exit")
    }
}

/// For a response without an id, which `lsp_server` has no type for.
pub(super) fn write_raw(output: &mut dyn Write, message: &Value) -> io::Result<()> {
    let text = message.to_string();
    write!(output, "Content-Length: {}\r\n\r\n{text}", text.len())?;
    output.flush()
}

pub(super) struct Reader<R> {
    input: R,
    unread: Vec<u8>,
}

impl<R: Read> Reader<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            input,
            unread: Vec::new(),
        }
    }

    /// No JSON holds a header, so one ends the body before it, whatever length that claimed.
    fn take_message(&mut self) -> Option<Incoming> {
        let own = Header::first_in(&self.unread)?;
        let rest = &self.unread[own.end..];
        let length = Header::first_in(rest).map_or(own.length, |next| next.start.min(own.length));
        let incoming = Incoming::of(rest.get(..length)?);
        self.unread.drain(..own.end + length);
        Some(incoming)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Incoming;

    fn next(&mut self) -> Option<Incoming> {
        let mut chunk = [0; CHUNK];
        loop {
            if let Some(incoming) = self.take_message() {
                return Some(incoming);
            }
            match self.input.read(&mut chunk) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => return None,
                Ok(count) => self.unread.extend_from_slice(&chunk[..count]),
            }
        }
    }
}

/// From a `Content-Length` to the next blank line.
struct Header {
    start: usize,
    end: usize,
    length: usize,
}

impl Header {
    fn first_in(bytes: &[u8]) -> Option<Self> {
        let (mut line_start, mut found) = (0, None);
        for newline in memchr::memchr_iter(b'\n', bytes) {
            let (line, end) = (bytes[line_start..newline].trim_ascii_end(), newline + 1);
            if let Some((offset, length)) = length_in(line) {
                found = Some((line_start + offset, length));
            } else if let Some((start, length)) = found.filter(|_| line.is_empty()) {
                return Some(Self { start, end, length });
            }
            line_start = end;
        }
        None
    }
}

/// Where the field starts, and its number. The rest of a broken message may stand before it.
fn length_in(line: &[u8]) -> Option<(usize, usize)> {
    let (name, number) = line.split_at(memchr::memrchr(b':', line)? + 1);
    let start = name.len().checked_sub(LENGTH.len())?;
    let length = str::from_utf8(number).ok()?.trim().parse().ok()?;
    (name[start..].eq_ignore_ascii_case(LENGTH)).then_some((start, length))
}
