//! Answers queries about nodes with compiled generated code.

use anyhow::Result;

use crate::Scratch;

const MAIN: &str = r#"
mod node_use;
use generated::nodes::{HardwareMode, Machine};

fn main() {
    for query in include_str!("queries.txt").lines() {
        let used = node_use::NodeUse::parse(query);
        let mut machine = Machine::ANY;
        if let Some(mode) = used.mode {
            machine = machine.with_mode(HardwareMode::from_name(mode).expect(query));
        }
        if let Some(bits) = used.pointer_width {
            machine = machine.with_pointer_width(bits);
        }
        let node = generated::nodes::Node::from_name(used.name).expect(query);
        match node.verify_for(machine, used.results, used.operands, used.has_memory_operand) {
            Ok(()) => println!("ok {node}"),
            Err(error) => println!("error: {error}"),
        }
    }
}
"#;

impl Scratch {
    /// What the [`library`](Self::library) says of each use of a node, in the form of `tdgen check`.
    pub fn verify_nodes(&self, queries: &[impl AsRef<str>]) -> Result<Vec<String>> {
        self.write("node_use.rs", include_str!("node_use.rs"))?;
        self.write("queries.txt", &crate::lines(queries))?;
        Ok(self.run(MAIN)?.lines().map(str::to_owned).collect())
    }
}
