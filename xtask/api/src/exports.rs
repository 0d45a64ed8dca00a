//! Finds the paths by which a client can name each item.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value as Json;

use crate::{list, tagged, text};

/// rustdoc's JSON for one crate.
pub(crate) struct Crate(pub(crate) Json);

impl Crate {
    /// `Null` for an item of another crate.
    pub(crate) fn item(&self, id: &Json) -> &Json {
        &self.0["index"][id.to_string()]
    }

    /// Where an item of any crate is defined, which may be in a private module.
    pub(crate) fn definition(&self, id: &Json) -> String {
        let path = &self.0["paths"][id.to_string()]["path"];
        Vec::from_iter(list(path).map(text)).join("::")
    }

    /// The items among `ids` that the promises cover. A format is hidden, but committed code uses it.
    pub(crate) fn promised<'c>(&'c self, ids: &'c Json) -> impl Iterator<Item = &'c Json> + Clone {
        let is_format = |item: &Json| text(&item["name"]).starts_with("format");
        (list(ids).map(|id| self.item(id)))
            .filter(move |item| !item.is_null() && (!has(item, "doc(hidden)") || is_format(item)))
    }
}

pub(crate) fn has(item: &Json, attribute: &str) -> bool {
    item["attrs"].to_string().contains(attribute)
}

#[derive(Default)]
pub(crate) struct Exports<'c> {
    /// Every public path, with its item if the crate itself defines that.
    pub(crate) items: BTreeMap<String, Option<(&'c Crate, &'c Json)>>,
    /// The first public path of each definition.
    pub(crate) paths: HashMap<String, String>,
    /// Each module that takes all the items of a module of another crate, and that module.
    globs: Vec<(String, String)>,
}

impl<'c> Exports<'c> {
    pub(crate) fn of(crates: &'c [Crate]) -> Self {
        let mut exports = Self::default();
        for owner in crates {
            let root = owner.item(&owner.0["root"]);
            exports.add(owner, root, text(&root["name"]).to_owned());
        }
        for (module, source) in std::mem::take(&mut exports.globs) {
            let source = format!("{}::", exports.paths.get(&source).unwrap_or(&source));
            let names = exports
                .items
                .keys()
                .filter_map(|path| path.strip_prefix(&source));
            for path in Vec::from_iter(names.map(|name| format!("{module}::{name}"))) {
                exports.items.entry(path).or_default();
            }
        }
        exports
    }

    fn add(&mut self, owner: &'c Crate, item: &'c Json, path: String) {
        self.paths
            .entry(owner.definition(&item["id"]))
            .or_insert(path.clone());
        self.add_members(owner, item, &path);
        self.items.insert(path, Some((owner, item)));
    }

    fn add_members(&mut self, owner: &'c Crate, module: &'c Json, path: &str) {
        for member in owner.promised(&module["inner"]["module"]["items"]) {
            let (kind, import) = tagged(&member["inner"]);
            if kind != "use" {
                self.add(owner, member, format!("{path}::{}", text(&member["name"])));
                continue;
            }
            let item = owner.item(&import["id"]);
            let named = format!("{path}::{}", text(&import["name"]));
            match (import["is_glob"] == true, item.is_null()) {
                (true, true) => self
                    .globs
                    .push((path.into(), owner.definition(&import["id"]))),
                (true, false) => self.add_members(owner, item, path),
                (false, true) => drop(self.items.insert(named, None)),
                (false, false) => self.add(owner, item, named),
            }
        }
    }
}
