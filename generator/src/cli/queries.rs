//! `tdgen check`.

use std::io::{self, BufRead, BufReader, BufWriter, Write};

use super::arguments::Queries;
use super::{Console, REJECTED, SUCCESS, Stop, unreadable_input};
use crate::check::Checker;
use crate::text::wide_encoding;

/// A device may give a line without end.
const LONGEST_QUERY: u64 = 1 << 24;

/// How many more queries may decide the exit status once the reader has gone. They too may have no end.
const MOST_UNREAD_ANSWERS: usize = 100_000;

impl Console<'_> {
    pub(super) fn check(&mut self, arguments: &Queries) -> Result<u8, Stop> {
        super::read_input_once(arguments.modules.iter().chain([&arguments.file]))?;
        let config = arguments.reading.config();
        let records = self.read(&config, Some(&arguments.file))?;
        config.with_model(&records, |model, warnings| {
            self.report(&warnings);
            let target = (!arguments.target.is_empty()).then(|| arguments.target.join(","));
            let checker = Checker::new(model, target.as_deref(), arguments.legalize)
                .map_err(Stop::BadUsage)?;
            if arguments.modules.is_empty() {
                self.answer_all(&checker, arguments)
            } else {
                self.check_modules(
                    &checker,
                    &arguments.modules,
                    arguments.reading.deny_warnings,
                )
            }
        })?
    }

    fn answer_all(&mut self, checker: &Checker<'_, '_>, arguments: &Queries) -> Result<u8, Stop> {
        let mut answers = Answers {
            out: BufWriter::new(&mut self.stdout),
            status: SUCCESS,
            unread: None,
        };
        for query in &arguments.queries {
            answers.add(checker.answer(&query.to_string_lossy()))?;
        }
        let (mut input, mut line) = (BufReader::new(&mut self.stdin), Vec::new());
        while arguments.queries.is_empty() && !answers.is_over() {
            // Whoever writes the queries may be waiting for the answers so far.
            if !input.buffer().contains(&b'\n') {
                answers.write(Write::flush)?;
            }
            read_line(&mut input, &mut line).map_err(unreadable_input)?;
            if line.is_empty() {
                break;
            }
            for query in String::from_utf8_lossy(&line).split('\r') {
                let query = query.trim_start_matches('\u{FEFF}').trim();
                if !query.is_empty() && !query.starts_with(';') {
                    answers.add(checker.answer(query))?;
                }
            }
        }
        answers.write(Write::flush)?;
        Ok(answers.status)
    }
}

/// `line` is left empty at the end of the input.
fn read_line(input: impl BufRead, line: &mut Vec<u8>) -> io::Result<()> {
    line.clear();
    let why = if input.take(LONGEST_QUERY).read_until(b'\n', line)? as u64 == LONGEST_QUERY {
        format!("a line is longer than {LONGEST_QUERY} bytes")
    } else if let Some(encoding) = wide_encoding(line) {
        format!("it is encoded as {encoding}; save it as UTF-8")
    } else {
        return Ok(());
    };
    Err(io::Error::other(why))
}

/// The answers so far. The exit status counts even those that nobody reads.
struct Answers<W> {
    out: W,
    status: u8,
    /// How many there have been since the reader closed the pipe.
    unread: Option<usize>,
}

impl<W: Write> Answers<W> {
    fn add(&mut self, answer: Result<String, String>) -> io::Result<()> {
        self.unread = self.unread.map(|count| count + 1);
        match answer {
            Ok(canonical) => self.write(|out| writeln!(out, "ok {canonical}")),
            Err(message) => {
                self.status = REJECTED;
                self.write(|out| writeln!(out, "error: {message}"))
            }
        }
    }

    fn write(&mut self, write: impl FnOnce(&mut W) -> io::Result<()>) -> io::Result<()> {
        if self.unread.is_none() {
            match write(&mut self.out) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.unread = Some(0),
                written => written?,
            }
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        (self.unread).is_some_and(|count| self.status == REJECTED || count > MOST_UNREAD_ANSWERS)
    }
}
