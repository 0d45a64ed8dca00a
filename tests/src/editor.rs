//! Talks to a process of `tdgen lsp`, as an editor does.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

/// A server that is silent for this long is stuck.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);

/// The URI of a file.
pub fn uri(path: &Path) -> String {
    let escaped = path.as_os_str().as_encoded_bytes().iter().map(|&byte| {
        match byte.is_ascii_alphanumeric() || b"/.-_~".contains(&byte) {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        }
    });
    format!("file://{}", escaped.collect::<String>())
}

/// The protocol's position at the end of `text`.
pub fn end_of(text: &str) -> Value {
    let last_line = text.rsplit('\n').next().unwrap_or_default();
    json!({ "line": text.matches('\n').count(), "character": last_line.encode_utf16().count() })
}

/// One session. The server is killed when this is dropped.
pub struct Editor {
    /// The server.
    pub process: Child,
    messages: Receiver<Value>,
    /// Those that have come and have not been asked for.
    responses: Vec<Value>,
    /// The latest diagnostics of each URI, with their version.
    published: HashMap<String, Value>,
    versions: HashMap<String, u64>,
    request_count: u64,
}

impl Editor {
    /// Starts `server`, and sends nothing.
    pub fn spawn(server: &mut Command) -> Result<Self> {
        let mut process = server
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let mut output = BufReader::new(process.stdout.take().context("no output")?);
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || {
            std::iter::from_fn(|| read_message(&mut output)).try_for_each(|each| sender.send(each))
        });
        Ok(Self {
            process,
            messages,
            responses: Vec::new(),
            published: HashMap::new(),
            versions: HashMap::new(),
            request_count: 0,
        })
    }

    /// Starts `server`, and initializes it.
    pub fn start(server: &mut Command, workspace: Option<&Path>) -> Result<Self> {
        let mut editor = Self::spawn(server)?;
        editor.request(
            "initialize",
            json!({ "rootUri": workspace.map(uri), "capabilities": {} }),
        )?;
        editor.notify("initialized", json!({}))?;
        Ok(editor)
    }

    /// Sends any bytes.
    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        let input = self.process.stdin.as_mut().context("no input")?;
        Ok(input.write_all(bytes.as_ref())?)
    }

    /// Sends any text, under its header.
    pub fn write_body(&mut self, body: &str) -> Result<()> {
        self.write(format!("Content-Length: {}\r\n\r\n{body}", body.len()))
    }

    /// Sends a notification.
    pub fn notify(&mut self, method: &str, params: Value) -> Result<()> {
        self.write_body(
            &json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string(),
        )
    }

    /// Sends a request, and returns its id.
    pub fn send(&mut self, method: &str, params: Value) -> Result<Value> {
        self.request_count += 1;
        let id = json!(self.request_count);
        let request = json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params });
        self.write_body(&request.to_string()).map(|()| id)
    }

    /// Waits for the whole response with this id.
    pub fn response(&mut self, id: &Value) -> Result<Value> {
        loop {
            if let Some(index) = self.responses.iter().position(|each| each["id"] == *id) {
                return Ok(self.responses.remove(index));
            }
            self.receive()
                .with_context(|| format!("no response to request {id}"))?;
        }
    }

    /// The result of a request. An error of the server's is one here, with its message.
    pub fn request(&mut self, method: &str, params: Value) -> Result<Value> {
        let id = self.send(method, params)?;
        let mut response = self.response(&id)?;
        ensure!(response["error"].is_null(), "{}", response["error"]);
        Ok(response["result"].take())
    }

    /// Opens a file with this text.
    pub fn open(&mut self, path: &Path, text: &str) -> Result<()> {
        let uri = uri(path);
        self.published.remove(&uri);
        self.versions.insert(uri.clone(), 0);
        let item = json!({ "uri": uri, "languageId": "tablegen", "version": 0, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": item }))
    }

    /// Puts `text` between two positions of an open file, or without them in place of all.
    pub fn change(&mut self, path: &Path, range: Option<[Value; 2]>, text: &str) -> Result<()> {
        let version = self.versions.get_mut(&uri(path)).context("not open")?;
        *version += 1;
        let range = range.map(|[start, end]| json!({ "start": start, "end": end }));
        let params = json!({
            "textDocument": { "uri": uri(path), "version": version },
            "contentChanges": [{ "range": range, "text": text }],
        });
        self.notify("textDocument/didChange", params)
    }

    /// Closes a file.
    pub fn close(&mut self, path: &Path) -> Result<()> {
        self.versions.remove(&uri(path));
        self.notify(
            "textDocument/didClose",
            json!({ "textDocument": { "uri": uri(path) } }),
        )
    }

    /// Waits until a file's diagnostics are of its latest version, if it is open, and are as wanted.
    pub fn diagnostics(
        &mut self,
        path: &Path,
        are_wanted: impl Fn(&[Value]) -> bool,
    ) -> Result<Vec<Value>> {
        let uri = uri(path);
        loop {
            let latest = self.published.get(&uri).cloned().unwrap_or_default();
            if let Some(all) = latest["diagnostics"].as_array()
                && (self.versions.get(&uri)).is_none_or(|&version| latest["version"] == version)
                && are_wanted(all)
            {
                return Ok(all.clone());
            }
            self.receive()
                .with_context(|| format!("the diagnostics of {uri} stay {latest}"))?;
        }
    }

    fn receive(&mut self) -> Result<()> {
        let mut message = self.messages.recv_timeout(LONGEST_SILENCE)?;
        match message["params"]["uri"].as_str() {
            Some(uri) => {
                _ = self
                    .published
                    .insert(uri.to_owned(), message["params"].take())
            }
            None => self.responses.push(message),
        }
        Ok(())
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn read_message(output: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    output
        .read_line(&mut header)
        .and_then(|_| output.read_line(&mut header))
        .ok()?;
    let mut body = vec![
        0;
        header
            .strip_prefix("Content-Length:")?
            .trim()
            .parse()
            .ok()?
    ];
    output.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}
