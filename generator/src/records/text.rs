//! The dump of `--print-records`.

use std::io::{self, Write};

use super::{CHUNK, Records};
use crate::stack;
use crate::store::Printer;

impl Records {
    /// Writes all classes and defs, byte for byte as `llvm-tblgen --print-records` does.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write_text(&self, mut out: impl Write) -> io::Result<()> {
        let store = &self.store;
        let classes = self.sorted(store.classes.ids().map(|class| store.classes[class].record));
        let sections = [
            (
                "------------- Classes -----------------\n",
                "class ",
                classes,
            ),
            (
                "------------- Defs -----------------\n",
                "def ",
                self.sorted(store.defs.iter().copied()),
            ),
        ];
        let mut printer = Printer::new(store, CHUNK, Some(&mut out));
        stack::with_headroom(|| {
            for (title, keyword, records) in sections {
                printer.put(title);
                for (_, id) in records {
                    if printer.has_room() {
                        printer.put(keyword).record(id);
                    }
                }
            }
        });
        printer.finish()
    }
}
