//! Imports run only downwards: from features to the player, the mechanics and the engine, and to earlier features.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use proc_macro2::{TokenStream, TokenTree};
use syn::{Item, UseTree, visit::Visit};

const FLOORS: [&str; 3] = ["engine", "mechanics", "player"];

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Each file, and the path of its module.
fn modules(folder: &Path, path: &[String]) -> Vec<(Vec<String>, syn::File)> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let of_entry = |entry: PathBuf| {
        let name = entry.file_stem().unwrap().to_str().unwrap().to_owned();
        let inner = if name == "mod" { path.to_vec() } else { [path, &[name]].concat() };
        if entry.is_dir() {
            modules(&entry, &inner)
        } else {
            vec![(inner, syn::parse_file(&fs::read_to_string(entry).unwrap()).unwrap())]
        }
    };
    entries.flat_map(of_entry).collect()
}

/// Every path that a file imports or writes out.
#[derive(Default)]
struct Paths(Vec<Vec<String>>);

impl Paths {
    fn add_tree(&mut self, before: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [before, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add_tree(&with(&path.ident), &path.tree),
            UseTree::Group(group) => group.items.iter().for_each(|tree| self.add_tree(before, tree)),
            UseTree::Name(name) => self.0.push(with(&name.ident)),
            UseTree::Rename(rename) => self.0.push(with(&rename.ident)),
            UseTree::Glob(_) => self.0.push(before.to_vec()),
        }
    }

    /// The inside of a macro is only tokens.
    fn add_tokens(&mut self, tokens: TokenStream) {
        let mut colons = 0;
        for token in tokens {
            match &token {
                TokenTree::Ident(name) if colons == 2 => {
                    self.0.last_mut().into_iter().for_each(|path| path.push(name.to_string()))
                }
                TokenTree::Ident(name) => self.0.push(vec![name.to_string()]),
                TokenTree::Group(group) => self.add_tokens(group.stream()),
                _ => {}
            }
            colons = if matches!(token, TokenTree::Punct(sign) if sign.as_char() == ':') { colons + 1 } else { 0 };
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_use_tree(&mut self, tree: &UseTree) {
        self.add_tree(&[], tree);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.add_tokens(call.tokens.clone());
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }
}

fn paths_in(file: &syn::File) -> Vec<Vec<String>> {
    let mut paths = Paths::default();
    paths.visit_file(file);
    paths.0
}

struct Building {
    /// The floors, and then the features in their order.
    levels: Vec<String>,
    /// The module that declares each state. Using a state needs no import, so it is checked apart.
    states: BTreeMap<String, Vec<String>>,
}

impl Building {
    fn of(modules: &[(Vec<String>, syn::File)]) -> Self {
        let (_, list) = modules.iter().find(|(module, _)| *module == ["features"]).unwrap();
        let features =
            paths_in(list).into_iter().filter(|path| path.ends_with(&["register".into()])).map(|path| path[0].clone());
        let mut states = BTreeMap::new();
        for (module, item) in
            modules.iter().flat_map(|(module, file)| file.items.iter().map(move |item| (module, item)))
        {
            if let Item::Macro(call) = item
                && call.mac.path.is_ident("declare_states")
            {
                let mut names = Paths::default();
                names.visit_macro(&call.mac);
                states.extend(names.0.into_iter().flatten().map(|name| (name, module.clone())));
            }
        }
        Self { levels: FLOORS.map(String::from).into_iter().chain(features).collect(), states }
    }

    /// Whatever is in no floor or feature is on top of them all.
    fn height(&self, module: &[String]) -> usize {
        let name = module.get(usize::from(module.first().is_some_and(|first| first == "features")));
        self.levels.iter().position(|level| Some(level) == name).unwrap_or(self.levels.len())
    }

    fn upward_paths(&self, module: &[String], file: &syn::File) -> Vec<String> {
        let target = |path: &[String]| match (path[0].as_str(), path.iter().take_while(|name| *name == "super").count())
        {
            ("crate", _) => Some(path[1..].to_vec()),
            // Within a test module, the first `super` is the file itself, which only makes this stricter.
            ("super", ups) => Some([&module[..module.len().saturating_sub(ups)], &path[ups..]].concat()),
            ("ThingState", _) => self.states.get(path.get(1)?).cloned(),
            _ => None,
        };
        let is_upward = |path: &Vec<String>| {
            path.len() > 1 && target(path).is_some_and(|target| self.height(&target) > self.height(module))
        };
        paths_in(file)
            .into_iter()
            .filter(is_upward)
            .map(|path| format!("{} uses {}", module.join("::"), path.join("::")))
            .collect()
    }
}

#[test]
fn no_floor_or_feature_uses_one_above_it() {
    let modules = modules(&source_folder(), &[]);
    let building = Building::of(&modules);
    let upward: Vec<_> = modules.iter().flat_map(|(module, file)| building.upward_paths(module, file)).collect();
    assert!(upward.is_empty(), "{upward:#?}");
    let folders = modules.iter().filter(|(module, _)| module.len() == 2 && module[0] == "features");
    assert_eq!(folders.count(), building.levels.len() - FLOORS.len(), "a feature is not in the list");

    let rats = ["features", "rats", "mind"].map(String::from);
    for (code, is_upward) in [
        ("use crate::{engine::Id, features::zones::CurrentHint};", false),
        ("use crate::{engine::Id, features::boss::Ninja};", true),
        ("use super::super::valley::Life;", true),
        ("fn f(sim: &crate::Sim) {}", true),
        ("fn f() { matches!(state, ThingState::RUMBLE); }", true),
    ] {
        assert_eq!(!building.upward_paths(&rats, &syn::parse_file(code).unwrap()).is_empty(), is_upward, "{code}");
    }
}
