//! Keeps the settings in `settings.toml`, and applies them. A file that cannot be read is left as it is.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use game::{Preset, Settings, names::notices};
use level::{
    FileError,
    limits::{FORMAT, TEXT_BYTES},
};
use toml::{Table, Value};
use ui::Notice;
use view::{Comfort, DustBunnies, Mix};

use super::file_tasks::FileTasks;
use crate::platform::{self, files};

/// `asked` is the preset of the command line, and `suited` is the preset for a player who has not picked one.
pub fn install(app: &mut App, path: &Path, asked: Option<Preset>, suited: Preset) {
    let (settings, path) = match read(path) {
        Ok(settings) => (settings, Some(path.to_owned())),
        Err(fault) => {
            platform::complain(&fault);
            app.world_mut().write_message(Notice::Passing(ui::wording(notices::SETTINGS_UNREAD, &[("fault", &fault)])));
            (Settings::default(), None)
        }
    };
    app.insert_resource(asked.or(settings.preset).unwrap_or(suited))
        .insert_resource(Store { path, kept: settings.clone() })
        .insert_resource(settings)
        .init_resource::<FileTasks<Trouble>>()
        .add_systems(PreStartup, apply)
        .add_systems(PostUpdate, ((apply, keep).run_if(resource_changed::<Settings>), report).chain());
}

#[derive(Resource)]
struct Store {
    path: Option<PathBuf>,
    kept: Settings,
}

/// Squared, so that equal steps sound about equal.
fn gain(slider: f32) -> f32 {
    slider * slider
}

/// Hands on the settings that the view needs. The clock, the devices and the UI read theirs themselves.
fn apply(mut commands: Commands, settings: Res<Settings>) {
    let Settings { picture, mix, comfort, .. } = *settings;
    let [music, effects, ambience] = [mix.music, mix.effects, mix.ambience].map(|it| gain(it) * gain(settings.volume));
    commands.insert_resource(Mix { music, effects, ambience });
    commands.insert_resource(DustBunnies(settings.dust_bunnies));
    commands.insert_resource(Comfort {
        widening: picture.field_of_view - game::settings::USUAL_FIELD_OF_VIEW,
        render_scale: picture.render_scale,
        reduced_motion: comfort.reduced_motion,
        reduced_flashes: comfort.reduced_flashes,
    });
}

/// The notice of a write that failed.
struct Trouble(Option<String>);

/// Writes the file when a setting has changed.
fn keep(settings: Res<Settings>, mut store: ResMut<Store>, mut writes: ResMut<FileTasks<Trouble>>) {
    let Some(path) = store.path.clone().filter(|_| *settings != store.kept) else { return };
    let (before, now) = (std::mem::replace(&mut store.kept, settings.clone()), settings.clone());
    writes.start(async move {
        let outcome = files::transaction(|| write(&path, &before, &now)).await;
        let cause = outcome.map_err(anyhow::Error::from).flatten().err();
        Trouble(cause.map(|cause| ui::wording(notices::NOT_WRITTEN, &[("path", &path.display()), ("cause", &cause)])))
    });
}

fn report(mut writes: ResMut<FileTasks<Trouble>>, mut notices: MessageWriter<Notice>) {
    notices.write_batch(writes.take_done().and_then(|Trouble(text)| text).map(Notice::Passing));
}

fn read(path: &Path) -> Result<Settings, FileError> {
    if files::exists(path) { files::read_text(path, TEXT_BYTES)?.parse() } else { Ok(Settings::default()) }
}

/// Writes only what has changed here, since another copy of the game, or an editor, may have changed the rest.
fn write(path: &Path, before: &Settings, now: &Settings) -> anyhow::Result<()> {
    let mut file = in_full(&read(path)?)?;
    carry_changes(&in_full(before)?, &in_full(now)?, &mut file);
    // Two copies can give one key to two controls, and then this copy's settings stand.
    let merged = file.try_into().unwrap_or_else(|_| now.clone());
    Ok(files::write(path, format!("format = {FORMAT}\n{}", toml::to_string(&merged)?).as_bytes())?)
}

/// With the tables that a file leaves out while they are as usual.
fn in_full(settings: &Settings) -> Result<Table, toml::ser::Error> {
    let Settings { rules, picture, mix, handling, comfort, .. } = settings;
    let mut all = Table::try_from(settings)?;
    all.insert("rules".into(), Value::try_from(rules)?);
    all.insert("picture".into(), Value::try_from(picture)?);
    all.insert("mix".into(), Value::try_from(mix)?);
    all.insert("handling".into(), Value::try_from(handling)?);
    all.insert("comfort".into(), Value::try_from(comfort)?);
    Ok(all)
}

fn carry_changes(before: &Table, now: &Table, file: &mut Table) {
    let empty = Table::new();
    for key in before.keys().chain(now.keys()).filter(|key| before.get(*key) != now.get(*key)) {
        let [was, is] = [before, now].map(|table| table.get(key).map_or(Some(&empty), Value::as_table));
        match (was.zip(is), file.get_mut(key), now.get(key)) {
            (Some((was, is)), Some(Value::Table(kept)), _) => carry_changes(was, is, kept),
            (.., Some(value)) => _ = file.insert(key.clone(), value.clone()),
            (.., None) => _ = file.remove(key),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// Starts with a stored file, turns the volume off, and returns the preset, the notices and the file afterwards.
    fn mute_with(stored: &str) -> (Preset, usize, String) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        fs::write(&path, stored).unwrap();
        let mut app = App::new();
        install(app.add_message::<Notice>(), &path, None, Preset::Lowest);
        let notices = app.world().resource::<Messages<Notice>>().len();
        app.world_mut().resource_mut::<Settings>().volume = 0.0;
        app.update();
        (*app.world().resource(), notices, fs::read_to_string(path).unwrap())
    }

    #[test]
    fn settings_of_format_1_open_and_changes_are_kept() {
        let kept = "format = 1\npreset = \"medium\"\nvolume = 0.0\n";
        assert_eq!(mute_with("format = 1\npreset = \"medium\"\nvolume = 0.8\n"), (Preset::Medium, 0, kept.into()));
    }

    #[test]
    fn the_microphone_its_calibration_and_the_dust_bunnies_are_kept() {
        let stored = "format = 1\nvolume = 0.0\nmicrophone = true\ncalibration = [0.0625, 0.5]\ndust_bunnies = true\n";
        assert_eq!(mute_with(&stored.replace("0.0\n", "0.5\n")), (Preset::Lowest, 0, stored.into()));
        assert_eq!(mute_with(&stored.replace("0.5]", "0.06]")).1, 1);
    }

    #[test]
    fn a_second_copy_keeps_the_changes_of_the_first() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        let [mut first, mut second] = [(); 2].map(|()| App::new());
        for app in [&mut first, &mut second] {
            install(app.add_message::<Notice>(), &path, None, Preset::Lowest);
        }
        first.world_mut().resource_mut::<Settings>().comfort.captions = true;
        first.world_mut().resource_mut::<Settings>().volume = 0.5;
        first.update();
        second.world_mut().resource_mut::<Settings>().comfort.rumble = 0.0;
        second.world_mut().resource_mut::<Settings>().volume = 0.25;
        second.update();
        let kept = read(&path).unwrap();
        assert_eq!((kept.comfort.captions, kept.comfort.rumble, kept.volume), (true, 0.0, 0.25));
    }

    #[test]
    fn an_empty_cut_or_newer_file_is_reported_and_never_overwritten() {
        for stored in ["", "format = 1\npreset = \"med", "format = 2\npreset = \"medium\""] {
            assert_eq!(mute_with(stored), (Preset::Lowest, 1, stored.into()));
        }
    }
}
