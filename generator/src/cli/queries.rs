//! `tdgen check`.

use std::io::{BufRead, BufReader, BufWriter, Read, Write};

use super::arguments::Queries;
use super::{Console, REJECTED, SUCCESS, Stop, unreadable_input};
use crate::check::Checker;

/// A device may give a line without end.
const LONGEST_QUERY: u64 = 1 << 24;

impl Console<'_> {
    pub(super) fn check(&mut self, arguments: &Queries) -> Result<u8, Stop> {
        let config = arguments.reading.config();
        let records = self.read(&config, Some(&arguments.file))?;
        config.with_model(&records, |model, warnings| {
            self.report(&warnings);
            let target = (!arguments.target.is_empty()).then(|| arguments.target.join(","));
            let checker = Checker::new(model, target.as_deref(), arguments.legalize)
                .map_err(Stop::BadUsage)?;
            self.answer_all(&checker, arguments)
        })?
    }

    fn answer_all(&mut self, checker: &Checker<'_, '_>, arguments: &Queries) -> Result<u8, Stop> {
        let (mut out, mut status) = (BufWriter::new(&mut self.stdout), SUCCESS);
        let mut answer = |out: &mut dyn Write, query: &str| match checker.answer(query) {
            Ok(canonical) => writeln!(out, "ok {canonical}"),
            Err(message) => {
                status = REJECTED;
                writeln!(out, "error: {message}")
            }
        };
        for query in &arguments.queries {
            answer(&mut out, &query.to_string_lossy())?;
        }
        let (mut input, mut line) = (BufReader::new(&mut self.stdin), Vec::new());
        while arguments.queries.is_empty() {
            // Whoever writes the queries may be waiting for the answers so far.
            if !input.buffer().contains(&b'\n') {
                out.flush()?;
            }
            line.clear();
            match (&mut input)
                .take(LONGEST_QUERY)
                .read_until(b'\n', &mut line)
                .map_err(unreadable_input)? as u64
            {
                0 => break,
                LONGEST_QUERY => {
                    return Err(unreadable_input(std::io::Error::other(format!(
                        "a line is longer than {LONGEST_QUERY} bytes"
                    )))
                    .into());
                }
                _ => {}
            }
            let text = String::from_utf8_lossy(&line);
            let query = text.trim_start_matches('\u{FEFF}').trim();
            if !query.is_empty() && !query.starts_with(';') {
                answer(&mut out, query)?;
            }
        }
        out.flush()?;
        Ok(status)
    }
}
