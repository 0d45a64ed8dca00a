//! Turns the bytes of a module into text.

use std::borrow::Cow;

use crate::text::wide_encoding;

/// Why a file cannot be read as a module, if its first bytes show that.
pub(super) fn refusal(bytes: &[u8]) -> Option<String> {
    Some(match bytes {
        [b'B', b'C', 0xC0, 0xDE, ..] | [0xDE, 0xC0, 0x17, 0x0B, ..] => {
            "this file is LLVM bitcode; turn it into text with `llvm-dis`".to_owned()
        }
        [0x1F, 0x8B, ..] | [0x28, 0xB5, 0x2F, 0xFD, ..] | [b'P', b'K', 3, 4, ..] => {
            "this file is compressed; unpack it first".to_owned()
        }
        [0x7F, b'E', b'L', b'F', ..] => "this file is machine code, not LLVM IR".to_owned(),
        _ => format!(
            "this file is encoded as {}; save it as UTF-8",
            wide_encoding(bytes)?
        ),
    })
}

/// LLVM takes any bytes in comments and strings. Those that are not UTF-8 become `?`, so that offsets stay.
pub(super) fn text(bytes: &[u8]) -> Cow<'_, str> {
    let mended =
        |chunk: std::str::Utf8Chunk| chunk.valid().to_owned() + &"?".repeat(chunk.invalid().len());
    str::from_utf8(bytes).map_or_else(|_| bytes.utf8_chunks().map(mended).collect(), Cow::Borrowed)
}
