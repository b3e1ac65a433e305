//! Holds the source to `ARCHITECTURE.md`: imports point down and never in a circle, and no two types
//! share a name. An import through a re-export counts as one of the file that defines the item.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Item, UseTree};

/// The modules of the core, from the ground up. Each may import only those before it.
const LAYERS: [&str; 20] = [
    "error",
    "sealed",
    "debug",
    "geometry",
    "run",
    "grid",
    "bits",
    "areas",
    "regions",
    "search",
    "text",
    "field/storage",
    "field/rule",
    "field/schedule",
    "field",
    "life",
    "counters",
    "film",
    "puzzle",
    "prelude",
];

/// A path from the root of a crate, such as `["grid", "Grid"]`.
type Name = Vec<String>;

/// What one file says, without its tests.
#[derive(Default)]
struct Source {
    children: Vec<String>,
    test_modules: Vec<String>,
    macros: Vec<String>,
    types: Vec<String>,
    /// Every path that the file mentions, as it is written.
    paths: Vec<Name>,
    /// The path behind each name that a `use` brings in.
    uses: BTreeMap<String, Name>,
    /// How many modules within the file enclose the item that is being read.
    depth: usize,
}

impl Source {
    fn add_use(&mut self, mut path: Name, tree: &UseTree) {
        let (last, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(path, &step.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_use(path.clone(), tree));
            }
            UseTree::Glob(_) => return self.add_path(path),
            UseTree::Name(name) => (&name.ident, &name.ident),
            UseTree::Rename(name) => (&name.ident, &name.rename),
        };
        path.push(last.to_string());
        if self.depth == 0 {
            self.uses.insert(alias.to_string(), path.clone());
        }
        self.add_path(path);
    }

    fn add_path(&mut self, path: Name) {
        let within_file = path.iter().take(self.depth).take_while(|&segment| segment == "super");
        self.paths.push(path[within_file.count()..].to_vec());
    }
}

impl Visit<'_> for Source {
    fn visit_item(&mut self, item: &Item) {
        let is_test = |attribute: &syn::Attribute| {
            attribute.meta.require_list().is_ok_and(|list| list.tokens.to_string() == "test")
        };
        match item {
            Item::Mod(module) if module.attrs.iter().any(is_test) => {
                return self.test_modules.push(module.ident.to_string());
            }
            Item::Macro(item) => self.macros.extend(item.ident.as_ref().map(syn::Ident::to_string)),
            Item::Mod(module) if module.content.is_none() => {
                self.children.push(module.ident.to_string())
            }
            Item::Use(item) => self.add_use(Vec::new(), &item.tree),
            Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Trait(syn::ItemTrait { ident, .. })
            | Item::Type(syn::ItemType { ident, .. }) => self.types.push(ident.to_string()),
            _ => {}
        }
        self.depth += usize::from(matches!(item, Item::Mod(_)));
        visit::visit_item(self, item);
        self.depth -= usize::from(matches!(item, Item::Mod(_)));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        // A name that stands alone is a local one, or came with a `use`.
        if path.get_ident().is_none() {
            self.add_path(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    /// `pub(super)` names a module, but imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

/// The files of a crate, by the names of their modules.
struct Crate(BTreeMap<Name, Source>);

impl Crate {
    fn on_disk(name: &str) -> Self {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src");
        Self::new(|module| {
            let files = match module {
                "" => ["lib.rs".into(), "main.rs".into()],
                _ => [format!("{module}.rs"), format!("{module}/mod.rs")],
            };
            files.iter().find_map(|file| std::fs::read_to_string(folder.join(file)).ok()).unwrap()
        })
    }

    fn new(read: impl Fn(&str) -> String) -> Self {
        let (mut files, mut to_read) = (BTreeMap::new(), vec![Name::new()]);
        while let Some(module) = to_read.pop() {
            let mut source = Source::default();
            source.visit_file(&syn::parse_file(&read(&module.join("/"))).unwrap());
            to_read.extend(
                source
                    .children
                    .iter()
                    .map(|child| [&module[..], std::slice::from_ref(child)].concat()),
            );
            files.insert(module, source);
        }
        Self(files)
    }

    /// The file that defines what `path` names in `module`.
    fn definer(&self, mut module: Name, path: &[String]) -> Name {
        for (index, segment) in path.iter().enumerate() {
            let (source, rest) = (&self.0[&module], &path[index + 1..]);
            // A function may have the name of the module that holds it.
            let is_child = source.children.contains(segment);
            let used = source.uses.get(segment).filter(|used| {
                used.len() > 1 && used[0] != *segment || is_child && rest.is_empty()
            });
            match (segment.as_str(), used) {
                ("crate", _) => module.clear(),
                ("super", _) => drop(module.pop()),
                ("self", _) => {}
                (_, Some(used)) if !is_child || rest.is_empty() => {
                    return self.definer(module, &[used, rest].concat());
                }
                _ if is_child => module.push(segment.clone()),
                // An exported macro is named as if it were at the root.
                _ if module.is_empty() => {
                    let home = self.0.iter().find(|(_, source)| source.macros.contains(segment));
                    return home.map_or(module, |(home, _)| home.clone());
                }
                _ => break,
            }
        }
        module
    }

    fn imports(&self) -> BTreeSet<(String, String)> {
        let is_for_tests = |path: &Name| {
            path.iter().any(|segment| self.0[&Name::new()].test_modules.contains(segment))
        };
        let mut imports = BTreeSet::new();
        for (module, source) in &self.0 {
            let paths = source.paths.iter().filter(|path| !is_for_tests(path));
            let definers = paths.map(|path| self.definer(module.clone(), path));
            imports.extend(
                definers.filter(|to| to != module).map(|to| (module.join("/"), to.join("/"))),
            );
        }
        imports
    }

    fn upward_imports(&self) -> Vec<(String, String)> {
        let layer = |file: &str| {
            let layer = LAYERS.iter().position(|layer| Path::new(file).starts_with(layer));
            assert!(layer.is_some() || file.is_empty(), "give {file} a place among the layers");
            layer.unwrap_or(LAYERS.len())
        };
        self.imports().into_iter().filter(|(from, to)| layer(from) < layer(to)).collect()
    }

    /// The imports that lie on a circle.
    fn circles(&self) -> BTreeSet<(String, String)> {
        let imports = self.imports();
        let leads_back = |(from, to): &&(String, String)| {
            let (mut reached, mut stack) = (BTreeSet::new(), vec![to]);
            while let Some(file) = stack.pop() {
                let onward = imports
                    .range((file.clone(), String::new())..)
                    .take_while(|next| next.0 == *file);
                stack.extend(onward.map(|next| &next.1).filter(|&next| reached.insert(next)));
            }
            reached.contains(from)
        };
        imports.iter().filter(leads_back).cloned().collect()
    }

    fn repeated_type_names(&self) -> Vec<&String> {
        let mut seen = BTreeSet::new();
        self.0
            .values()
            .flat_map(|source| &source.types)
            .filter(|&name| !seen.insert(name))
            .collect()
    }
}

#[test]
fn imports_point_down() {
    assert_eq!(Crate::on_disk("grid-core").upward_imports(), []);
}

#[test]
fn no_imports_close_a_circle() {
    let crates = ["grid-core", "grid-cases", "grid-runner", "grid-shell", "grid-view", "life-cli"];
    let circles = crates.map(|name| (name, Crate::on_disk(name).circles()));
    assert_eq!(circles, crates.map(|name| (name, BTreeSet::new())));
}

#[test]
fn no_two_types_share_a_name() {
    assert_eq!(Crate::on_disk("grid-core").repeated_type_names(), [""; 0]);
}

#[test]
fn faults_are_found_through_re_exports() {
    let faulty = Crate::new(|module| {
        String::from(match module {
            "" => "mod grid; mod text; pub use text::Reader;",
            "grid" => "pub struct Cell; fn read(_: crate::Reader) {}",
            "text" => "mod reader; pub use reader::{Reader}; struct Cell;",
            _ => "use super::super::grid::{self, Cell}; pub struct Reader;",
        })
    });
    let import = |from: &str, to: &str| (from.to_owned(), to.to_owned());
    assert_eq!(faulty.upward_imports(), [import("grid", "text/reader")]);
    assert_eq!(
        faulty.circles(),
        [import("grid", "text/reader"), import("text/reader", "grid")].into()
    );
    assert_eq!(faulty.repeated_type_names(), ["Cell"]);
}

/// Cargo would skip such a test in silence.
#[test]
fn no_puzzle_has_a_unit_test_that_its_manifest_turns_off() {
    let read = |path: &Path| std::fs::read_to_string(path).unwrap_or_default();
    for folder in Path::new(env!("CARGO_MANIFEST_DIR")).join("..").read_dir().unwrap() {
        let folder = folder.unwrap().path();
        let is_puzzle = read(&folder.join("src/lib.rs")).contains("\npuzzle!(");
        if is_puzzle && read(&folder.join("Cargo.toml")).contains("\ntest = false") {
            for file in folder.join("src").read_dir().unwrap() {
                let path = file.unwrap().path();
                assert!(!read(&path).contains("#[test]"), "move {} to tests/", path.display());
            }
        }
    }
}
