//! Answers queries as `tdgen check` does, with the code generated from `dsp.td`.

use generated::modifiers::{Bank, Fetch, Instruction, Width};
use generated::targets::{Processor, Target, Version};

const FETCH: Fetch = Fetch::new(Width::Word).with_bank(Bank::X).with_burst(true);

fn answer(
    query: &str,
    target: Target,
    legalize: bool,
) -> Result<String, Box<dyn std::error::Error>> {
    let instruction: Instruction = query.parse()?;
    if !legalize {
        instruction.verify_for(target)?;
        return Ok(instruction.to_string());
    }
    let (legal, dropped) = instruction.legalize_for(target)?;
    Ok(if dropped.is_empty() {
        legal.to_string()
    } else {
        format!("{legal} ({dropped})")
    })
}

fn main() {
    assert_eq!("fetch.word.burst.x".parse(), Ok(FETCH));
    assert!(
        Processor::Finchx
            .known_in()
            .is_met_by(Target::ANY.with_version(Version::Rev2))
    );
    assert!(
        !Processor::Finchx
            .known_in()
            .is_met_by(Target::ANY.with_version(Version::Rev1))
    );

    let queries = std::fs::read_to_string("queries.txt").unwrap();
    for target in std::fs::read_to_string("targets.txt").unwrap().lines() {
        for legalize in [false, true] {
            for query in queries.lines() {
                match answer(query, target.parse().unwrap(), legalize) {
                    Ok(answer) => println!("ok {answer}"),
                    Err(error) => println!("error: {error}"),
                }
            }
        }
    }
}
