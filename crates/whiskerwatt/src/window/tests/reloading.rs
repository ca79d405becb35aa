//! Content that is edited while the game runs.

use std::{env, fs, path::Path, process::Command};

use game::{Game, Screen};
use level::{Level, content};
use sim::{PLAYER, Sim, Start};

use super::Rig;
use crate::platform::desktop::{Crashes, reload};

/// Content belongs to the whole process, so the test runs again in one of its own. True in that one.
fn is_alone(test: &str) -> bool {
    const MARK: &str = "WHISKERWATT_TEST_IS_ALONE";
    if env::var_os(MARK).is_some() {
        return true;
    }
    let run = Command::new(env::current_exe().unwrap()).arg(test).env(MARK, "1").output().unwrap();
    let report = String::from_utf8_lossy(&run.stdout);
    assert!(run.status.success() && report.contains("1 passed"), "{report}{}", String::from_utf8_lossy(&run.stderr));
    false
}

fn copy_content(to: &Path) {
    let from = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../content");
    for file in content::files_under(&from).unwrap() {
        let copy = to.join(file.strip_prefix(&from).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
}

impl Rig {
    /// Replaces the first `old` in a file, waits for the game to notice, and returns the line's number.
    fn edit(&mut self, file: &Path, old: &str, new: &str) -> usize {
        let text = fs::read_to_string(file).unwrap();
        fs::write(file, text.replacen(old, new, 1)).unwrap();
        self.wait(0.5, 20.0);
        text[..text.find(old).unwrap()].matches('\n').count() + 1
    }

    fn mentions(&mut self, words: &str) -> bool {
        self.0.world_mut().query::<&bevy::prelude::Text>().iter(self.0.world()).any(|text| text.contains(words))
    }
}

#[test]
fn an_edit_is_played_at_once_and_a_fault_leaves_the_last_good_content() {
    if !is_alone("an_edit_is_played_at_once_and_a_fault_leaves_the_last_good_content") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let (content, logs) = (folder.path().join("content"), folder.path().join("crashes"));
    copy_content(&content);
    Crashes::new(logs.clone()).record_panics();
    let mut rig = Rig::new(Screen::Playing);
    rig.0.insert_resource(Game::new(Sim::new(Level::built_in("farm").unwrap(), Start::default())));
    reload::watch_content(&mut rig.0, content.clone(), Start::default());
    let level = rig.game().level().clone();
    let is_restarted = |rig: &Rig| !std::sync::Arc::ptr_eq(&level, rig.game().level());

    // Files that are as they were built change nothing.
    rig.wait(0.5, 20.0).ask(ui::Request::Choose(sim::Choice::Name("Tibs".into())));
    assert!(!is_restarted(&rig) && rig.log().warnings.is_empty());

    let (tuning, before) = (content.join("tuning/player.toml"), &*PLAYER);
    let line = rig.edit(&tuning, "health = 100", "helth = 100");
    assert!(rig.mentions(&format!("content/tuning/player.toml:{line}: ")) && rig.mentions("helth"));
    assert!(!is_restarted(&rig) && PLAYER.cat.health == 100.0);

    rig.edit(&tuning, "helth = 100", "health = 70");
    assert!(is_restarted(&rig) && rig.mentions("content/ was reloaded"));
    assert_eq!((PLAYER.cat.health, before.cat.health, rig.game().sim().progress().cat_name()), (70.0, 100.0, "Tibs"));

    rig.edit(&content.join("text.toml"), "\"Paused\"", "\"Napping\"");
    assert!(rig.open(Screen::Paused).shows("Napping"));

    // A level's fault shows only as the game restarts, and undoes the whole reload.
    fs::write(content.join("levels/farm.toml"), "format = 1\nthings = 3").unwrap();
    rig.edit(&tuning, "health = 70", "health = 5");
    assert!(rig.mentions("content/levels/farm.toml:2: ") && PLAYER.cat.health == 70.0);
    assert!(!logs.exists());
}

#[test]
fn a_texture_that_changes_on_disk_is_shown() {
    const MODEL: &str = r#"{ "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
        "textures": [{ "source": 0 }], "images": [{ "uri": "rug.png" }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" },
            { "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2" }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }], "buffers": [{ "uri": "rug.bin", "byteLength": 36 }] }"#;
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let things = "{ kind = 'scenery', file = 'rug.gltf', at = [0, 0, 0] }, { kind = 'player', at = [0, 0, 0] }";
    let corners = [-9.0, 0.0, -9.0, 0.0, 0.0, 9.0, 9.0, 0.0, -9.0].map(f32::to_le_bytes).concat();
    fs::write(path("rug.toml"), format!("format = 1\nthings = [{things}]")).unwrap();
    fs::write(path("rug.gltf"), MODEL).and_then(|()| fs::write(path("rug.bin"), corners)).unwrap();
    let paint = |side| image::RgbImage::new(side, side).save(path("rug.png")).unwrap();
    paint(1);
    let mut rig = Rig::new(Screen::Playing);
    rig.0.insert_resource(Game::new(Sim::new(
        level::LevelName::File(path("rug.toml")).load().unwrap(),
        Start::default(),
    )));
    reload::watch_level(&mut rig.0, path("rug.toml"), Start::default());
    assert!(rig.wait(1.0, 20.0).log().warnings.is_empty());
    paint(64);
    let model = &rig.wait(1.0, 20.0).game().level().models["rug.gltf"];
    assert_eq!(model.textures.values().map(|texture| texture.width).collect::<Vec<_>>(), [64]);
}
