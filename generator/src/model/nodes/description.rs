//! Reads one `SDNode` record, and compares the records that share an opcode.

use tdgen_runtime::format1::nodes::Properties;
use tdgen_runtime::nodes::Property;

use super::profile::{Profile, Profiles, counted};
use crate::diagnostic::Diagnostic;
use crate::records::Record;

/// What one record says of a node.
pub(super) struct Description<'a> {
    pub(super) record: Record<'a>,
    pub(super) opcode: &'a str,
    pub(super) profile: Profile<'a>,
    pub(super) properties: Properties,
    pub(super) target_flags: u32,
    pub(super) text: &'a str,
}

impl<'a> Description<'a> {
    pub(super) fn read(
        opcode: &'a str,
        record: Record<'a>,
        profiles: &mut Profiles<'_, 'a>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let profile_record: Record = record.get("TypeProfile")?;
        let profile = (profiles.get(profile_record)).map_err(|error| {
            error.with_related(record.location(), format!("in the profile of `{opcode}`"))
        })?;
        for (message, note) in profile.warnings {
            let mut warning = record
                .warning(format!("{opcode}: {message}"))
                .with_note(*note);
            if !profile_record.is_anonymous() {
                warning =
                    warning.with_related(profile_record.location(), "the profile is defined here");
            }
            diagnostics.push(warning);
        }

        let mut properties = Properties::default();
        let listed: Vec<Record> = record.get("Properties")?;
        let parts = profile
            .variants
            .iter()
            .map(|each| 1 + each.constraints.len() + each.modes.len());
        (profiles.budget).spend(record, 4 * (listed.len() + parts.sum::<usize>()))?;
        for property in listed {
            match meaning(property.name()) {
                Some(meaning) => properties.0 |= Properties::of(meaning).0,
                None => diagnostics.push(record.warning(format!(
                    "{opcode}: the property `{}` is unknown, and ignored",
                    property.name()
                ))),
            }
        }
        // Older versions of LLVM have neither of these fields.
        if record.get::<Option<bool>>("IsStrictFP")? == Some(true) {
            properties.0 |= Properties::of(&[Property::StrictFp]).0;
        }
        let flags = record.get::<Option<i64>>("TSFlags")?.unwrap_or(0);
        let target_flags = u32::try_from(flags).map_err(|_| {
            record.error(format!(
                "{opcode}: the `TSFlags` {flags:#x} do not fit in 32 bits"
            ))
        })?;
        // A back end may use this name for a field of another type.
        let text = record
            .get::<Option<&str>>("Description")
            .ok()
            .flatten()
            .unwrap_or("");
        profiles.budget.keep(record, text.len())?;
        Ok(Self {
            record,
            opcode,
            profile,
            properties,
            target_flags,
            text,
        })
    }

    /// Its counts, chain and glue, in words.
    fn shape(&self) -> String {
        let operands = match (
            self.profile.open_ended,
            self.properties.has(Property::Variadic),
        ) {
            (true, _) => "any number of operands".to_owned(),
            (false, true) => counted(self.profile.operands, "operand") + " and then registers",
            (false, false) => counted(self.profile.operands, "operand"),
        };
        let links = [
            (Property::InChain, "chain in"),
            (Property::OutChain, "chain out"),
            (Property::InGlue, "glue in"),
            (Property::OptInGlue, "optional glue in"),
            (Property::OutGlue, "glue out"),
        ];
        let mut parts = vec![counted(self.profile.results, "result"), operands];
        parts.extend(
            links
                .iter()
                .filter(|link| self.properties.has(link.0))
                .map(|link| link.1.to_owned()),
        );
        parts.join(", ")
    }

    /// What can have only one value for an opcode, in words.
    fn flags(&self) -> String {
        let is_strict = self.properties.has(Property::StrictFp);
        format!(
            "TSFlags = {:#x}, IsStrictFP = {is_strict}",
            self.target_flags
        )
    }
}

/// Warns of each record that disagrees with the first on more than types.
pub(super) fn warn_of_conflicts(alternatives: &[Description], diagnostics: &mut Vec<Diagnostic>) {
    let [first, others @ ..] = alternatives else {
        return;
    };
    for other in others {
        for (ours, theirs, outcome) in [
            (
                other.shape(),
                first.shape(),
                "a node of either shape is valid",
            ),
            (
                other.flags(),
                first.flags(),
                "the node gets the flags that either sets",
            ),
        ] {
            if ours == theirs {
                continue;
            }
            let (opcode, earlier, later) = (first.opcode, first.record.name(), other.record.name());
            let warning = (other.record.warning(format!(
                "`{earlier}` and `{later}` describe {opcode} differently"
            )))
            .with_related(
                first.record.location(),
                format!("`{earlier}` is defined here"),
            )
            .with_note(format!("`{earlier}` has {theirs}"))
            .with_note(format!("`{later}` has {ours}"))
            .with_note(outcome);
            diagnostics.push(warning);
        }
    }
}

/// Warns of each record whose opcode seems to be pasted from the first: it adds nothing, or only the
/// first def is named after the node.
pub(super) fn warn_of_copies(alternatives: &[Description], diagnostics: &mut Vec<Diagnostic>) {
    let [first, others @ ..] = alternatives else {
        return;
    };
    let letters = |name: &str| name.replace('_', "").to_lowercase();
    let node = first.opcode.rsplit("::").next().unwrap_or_default();
    let is_named_so = |def: Record| letters(def.name()).contains(&letters(node));
    let profile = |of: &Description| {
        of.record
            .get::<Record>("TypeProfile")
            .ok()
            .map(|def| def.name().to_owned())
    };
    for other in others
        .iter()
        .filter(|other| (other.shape(), other.flags()) == (first.shape(), first.flags()))
    {
        let is_same = profile(other) == profile(first) && other.properties == first.properties;
        // A shorter name is in too many others to tell.
        let is_misnamed = node.len() > 2 && is_named_so(first.record) && !is_named_so(other.record);
        if is_same || is_misnamed && !other.record.is_anonymous() {
            let (opcode, earlier) = (first.opcode, first.record.name());
            let warning = other
                .record
                .warning(format!("{opcode} is already the opcode of `{earlier}`"));
            diagnostics.push(
                warning
                    .with_related(first.record.location(), "it is defined here")
                    .with_help("a node of its own needs another opcode; an alternative needs another profile, and a def that is anonymous or named after the node"),
            );
        }
    }
}

fn meaning(property: &str) -> Option<&'static [Property]> {
    Some(match property {
        "SDNPHasChain" => &[Property::InChain, Property::OutChain],
        "SDNPInChain" => &[Property::InChain],
        "SDNPOutChain" => &[Property::OutChain],
        "SDNPInGlue" => &[Property::InGlue],
        "SDNPOptInGlue" => &[Property::OptInGlue],
        "SDNPOutGlue" => &[Property::OutGlue],
        "SDNPVariadic" => &[Property::Variadic],
        "SDNPMemOperand" => &[Property::MemOperand],
        "SDNPCommutative" => &[Property::Commutative],
        "SDNPAssociative" => &[Property::Associative],
        "SDNPMayLoad" => &[Property::MayLoad],
        "SDNPMayStore" => &[Property::MayStore],
        "SDNPSideEffect" => &[Property::SideEffect],
        // Older versions of LLVM declare these here, though only patterns read them.
        "SDNPWantRoot" | "SDNPWantParent" => &[],
        _ => return None,
    })
}
