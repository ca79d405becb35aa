//! The editor, used by pointing at things from above.

mod offers;
mod saving;
mod text;
mod tools;
mod typing;

use std::{
    collections::BTreeMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
};

use glam::Vec3;
use level::{KindName, files::Files};
use proptest::{prelude::*, test_runner::RngSeed};
use sim::Sim;
use whiskerwatt_editor::{Action, LevelEditor, Placed, Project, Ray, Saved, Store, Target, Tool};

const LEVEL: &str = "level.toml";
const FLOOR: &str = r#"format = 1

things = [
    { kind = "block", at = [0, -0.5, 0], size = [40, 1, 40] },
    { kind = "player", at = [-15, 0, -15] },
]
"#;

#[derive(Default)]
struct Memory {
    files: Mutex<BTreeMap<String, Vec<u8>>>,
    is_full: AtomicBool,
}

impl Memory {
    fn text(&self, path: &str) -> String {
        String::from_utf8(self.read(path, u64::MAX).unwrap()).unwrap()
    }
}

impl Files for Memory {
    fn read(&self, path: &str, _: u64) -> Result<Vec<u8>, String> {
        self.files.lock().unwrap().get(path).cloned().ok_or("cannot be read".into())
    }

    fn name_of(&self, path: &str) -> String {
        path.into()
    }
}

impl Store for Memory {
    fn write(&self, path: &str, bytes: &[u8]) -> Result<(), String> {
        if self.is_full.load(Ordering::Relaxed) {
            return Err("the disk is full".into());
        }
        self.files.lock().unwrap().insert(path.into(), bytes.into());
        Ok(())
    }

    fn stamp(&self, path: &str) -> Option<u128> {
        Some(BuildHasherDefault::<DefaultHasher>::default().hash_one(self.read(path, u64::MAX).ok()?).into())
    }

    fn list(&self) -> Vec<String> {
        self.files.lock().unwrap().keys().cloned().collect()
    }
}

struct Maker {
    editor: LevelEditor,
    sim: Sim,
    store: Arc<Memory>,
}

impl Maker {
    fn of(text: &str) -> Self {
        let store = Arc::new(Memory::default());
        store.write(LEVEL, text.as_bytes()).unwrap();
        let (editor, sim) = LevelEditor::new(Project::open(store.clone(), LEVEL).unwrap());
        Self { editor, sim, store }
    }

    fn on_the_lawn() -> Self {
        Self::of(level::content::source("editor/templates/lawn.toml").unwrap().text())
    }

    fn text(&self) -> String {
        self.editor.project.text(self.editor.project.open_level()).unwrap().to_string()
    }

    /// As the next frame would.
    fn look(&mut self) {
        if self.editor.is_stale() {
            self.sim = self.editor.preview();
        }
    }

    fn point(&mut self, at: Vec3) {
        self.look();
        let from = at + Vec3::new(0.0, 12.0, -5.0);
        self.editor.point(Ray { from, direction: (at - from).normalize() }, &self.sim);
    }

    fn click(&mut self, at: Vec3) -> bool {
        self.point(at);
        let has_acted = self.editor.click();
        self.look();
        has_acted
    }

    fn drag(&mut self, tool: Tool, from: Vec3, to: Vec3) -> bool {
        self.editor.take_up(tool);
        self.point(from);
        self.editor.grab();
        self.point(to);
        let has_acted = self.editor.release();
        self.look();
        has_acted
    }

    fn act(&mut self, action: Action) -> bool {
        let has_acted = self.editor.act(action);
        self.look();
        has_acted
    }

    #[track_caller]
    fn place(&mut self, title: &str, at: Vec3) -> Placed {
        let offer = self.editor.offers.iter().find(|offer| offer.title == title).expect(title).clone();
        self.editor.take_up(Tool::Place(offer));
        assert!(self.click(at), "{title} was not placed");
        self.editor.take_up(Tool::Select);
        self.editor.selected_thing().unwrap().clone()
    }

    #[track_caller]
    fn set(&mut self, path: &str, typed: &str) -> bool {
        let row = self.editor.rows().into_iter().find(|row| row.path == path).expect(path);
        let is_taken = self.editor.set_field(&row, typed);
        self.look();
        is_taken
    }

    fn select(&mut self, thing: &Placed) {
        self.act(Action::Select(Target::Thing(thing.entry)));
    }

    fn all(&self, kind: KindName) -> Vec<Placed> {
        self.editor.placed.iter().filter(|thing| thing.kind == Some(kind)).cloned().collect()
    }

    fn faults(&self) -> Vec<String> {
        self.editor.remarks.iter().filter(|it| it.is_a_fault).map(|it| it.about.to_string()).collect()
    }

    fn save(&mut self) -> Vec<Saved> {
        let outcomes = self.editor.project.save_job().run();
        outcomes.iter().for_each(|outcome| self.editor.note(outcome));
        self.look();
        outcomes
    }
}

fn ground(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}
