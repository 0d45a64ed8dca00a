//! The library `tdgen-ptx`. The tests of its command are in its own folder.

mod cases;
mod fragments;
mod hostile;
mod mutation;
mod repairs;
mod saved_files;
mod targets;

const TOUR: &str = include_str!("../../data/ptx/tour.ptx");

/// A module whose line 4 is the first of `body`.
fn kernel(version: &str, processor: &str, body: &str) -> String {
    format!(
        ".version {version}\n.target {processor}\n.address_size 64 .entry k() {{ .reg .pred %p; \
         .reg .b32 %r<4>; .reg .f32 %f<4>; .reg .b64 %rd<4>;\n{body}\n}}\n"
    )
}
