//! A pack holds all that its level needs, and is trusted with nothing.

use std::{fs, io::Write, path::Path};

use proptest::prelude::*;
use whiskerwatt_level::{LevelName, Pack, files::Folder, limits, pack::is_a_safe_path};

use crate::{assert_refused, seeded, spoilt};

const PLAYER: &str = "{ kind = 'player', at = [0, 0, 0] }";

fn pack_of(files: &[(&str, &str)]) -> Pack {
    let files = files.iter().map(|(path, text)| ((*path).to_owned(), text.as_bytes().to_vec())).collect();
    Pack { name: "it.wwpack".into(), start: "level.toml".into(), files }
}

fn small() -> Pack {
    let level =
        format!("format = 1\nname = 'Zoë'\nauthor = '<b>Me</b>'\ndialogue = ['Café.yarn']\nthings = [{PLAYER}]");
    pack_of(&[("level.toml", &level), ("café.yarn", "title: A\n---\n===")])
}

fn read(bytes: &[u8]) -> Result<Pack, String> {
    Pack::from_bytes("it.wwpack", bytes).map_err(|fault| fault.to_string())
}

/// With each name exactly as it is given, which the writer would otherwise tidy.
fn zip_with(name: &str) -> Vec<u8> {
    let stand_in = format!("{}.toml", "q".repeat(name.len() - 5));
    let mut pack = small();
    pack.files.insert(stand_in.clone(), Vec::new());
    let mut bytes = pack.to_bytes();
    while let Some(at) = bytes.windows(name.len()).position(|window| window == stand_in.as_bytes()) {
        bytes[at..at + name.len()].copy_from_slice(name.as_bytes());
    }
    bytes
}

#[test]
fn a_level_is_packed_with_all_that_it_reads_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let (root, mine) = (folder.path(), folder.path().join("mine"));
    fs::create_dir_all(mine.join("below")).unwrap();
    fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/models/nearest.glb"), root.join("wall.glb")).unwrap();
    let exit = "{ kind = 'exit', at = [0, 0, 4], size = [1, 1, 1], to = 'below\\cellar.toml' }";
    fs::write(mine.join("yard.toml"), format!("format = 1\nthings = [{PLAYER}, {exit}]")).unwrap();
    let wall = "{ kind = 'scenery', at = [0, 0, 0], file = '../../wall.glb' }";
    fs::write(mine.join("below/cellar.toml"), format!("format = 1\nthings = [{PLAYER}, {wall}]")).unwrap();
    ["picture.png", "diary.toml"].into_iter().for_each(|name| fs::write(mine.join(name), name).unwrap());

    let level = LevelName::File(mine.join("yard.toml")).load().unwrap();
    let pack = read(&Pack::of(&level, &Folder(mine)).unwrap().to_bytes()).unwrap();
    assert_eq!(
        Vec::from_iter(pack.files.keys()),
        ["level/below/cellar.toml", "level/picture.png", "level/yard.toml", "wall.glb"]
    );
    drop(folder);
    assert_eq!(pack.load().unwrap().linked("below/cellar.toml").unwrap().models.len(), 1);
    assert_eq!(pack.picture().unwrap(), b"picture.png");
}

#[test]
fn a_packs_level_reads_nothing_outside_it() {
    let folder = tempfile::tempdir().unwrap();
    let outside = folder.path().join("secret.yarn");
    fs::write(&outside, "title: A\n---\n===").unwrap();
    for name in [outside.to_str().unwrap(), "../secret.yarn", "secret.yarn"] {
        let level = format!("format = 1\ndialogue = ['{name}']\nthings = [{PLAYER}]");
        let path = folder.path().join("it.WWPACK");
        fs::write(&path, pack_of(&[("level.toml", &level)]).to_bytes()).unwrap();
        assert_refused(
            LevelName::File(path).load().map_err(|it| it.to_string()),
            &["secret.yarn", "is not in the pack"],
        );
    }
    assert_eq!(read(&small().to_bytes()).unwrap().load().unwrap().dialogue.len(), 1);
}

#[test]
fn a_name_that_could_lead_out_of_a_folder_is_refused() {
    assert!(read(&zip_with("a/b c.toml")).is_ok());
    for name in [
        "../up.toml",
        "a/../../up.toml",
        "/etc/it.toml",
        "..\\up.toml",
        "C:/it.toml",
        "a/NUL.toml",
        "com1.x.toml",
        "a\n.toml",
    ] {
        assert_refused(read(&zip_with(name)), &["it.wwpack", "no plain path"]);
    }
    assert!(!read(&zip_with("setup.exe")).unwrap().files.contains_key("setup.exe") && !is_a_safe_path("setup.exe"));
}

#[test]
fn a_pack_past_its_limits_is_refused_even_if_it_lies_about_them() {
    let with_zeros = |length: u64| {
        let mut pack = small();
        pack.files.insert("zeros.bin".into(), vec![0; length as usize]);
        pack.to_bytes()
    };
    assert_refused(read(&with_zeros(limits::PACK_UNPACKED_BYTES)), &["limit of 64 MiB"]);
    let (mut lying, stated) = (with_zeros(0x12_3456), 0x12_3456_u32.to_le_bytes());
    assert!(read(&lying).is_ok());
    while let Some(at) = lying.windows(4).position(|window| window == stated) {
        (&mut lying[at..]).write_all(&9_u32.to_le_bytes()).unwrap();
    }
    assert_refused(read(&lying), &["damaged"]);
    let mut many = small();
    many.files.extend((0..limits::PACK_FILES).map(|number| (format!("{number}.bin"), Vec::new())));
    assert_refused(read(&many.to_bytes()), &["limit of 500 files"]);
    assert_refused(read(b"format = 1"), &["is no level pack"]);
}

#[test]
fn its_fingerprint_follows_its_level_and_not_its_picture() {
    let with = |path: &str| {
        let mut pack = small();
        pack.files.entry(path.into()).or_default().push(b' ');
        pack.fingerprint()
    };
    assert!(with("picture.jpg") == small().fingerprint() && with("level.toml") != small().fingerprint());
}

proptest! {
    #![proptest_config(seeded(1_500))]

    #[test]
    fn a_damaged_pack_is_refused_by_name_or_has_only_files_that_are_whole(bytes in spoilt(small().to_bytes())) {
        match read(&bytes) {
            Ok(pack) => prop_assert!(pack.files.iter().all(|(path, it)| is_a_safe_path(path) && small().files.values().any(|own| own == it))),
            Err(fault) => prop_assert!(fault.starts_with("it.wwpack")),
        }
    }

    #[test]
    fn any_files_come_back_as_they_were_packed(files in prop::collection::btree_map("[a-cé猫]{1,4}(/[a-c ]{0,2}d)?\\.bin", any::<Vec<u8>>(), 0..4)) {
        let pack = Pack { files, ..small() };
        prop_assert_eq!(read(&pack.to_bytes()), Ok(pack));
    }
}
