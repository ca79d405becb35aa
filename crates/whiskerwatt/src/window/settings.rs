//! Keeps the settings in `settings.toml`, and applies them. A file that cannot be read is left as it is.

use std::{
    io,
    path::{Path, PathBuf},
};

use bevy::{audio::Volume, prelude::*, window::WindowMode};
use level::{Source, limits::FORMAT};
use ui::{Notice, Settings};
use view::{Comfort, Mix, Orbit, Preset, Squeamish};

use crate::store;

/// `asked` is the preset of the command line, and `suited` is the preset for a player who has not picked one.
pub fn install(app: &mut App, path: &Path, asked: Option<Preset>, suited: Preset) {
    let stored = path.exists().then(|| Source::read(path)?.parse::<Settings>());
    let (settings, path) = match stored.transpose() {
        Ok(settings) => (settings.unwrap_or_default(), Some(path.to_owned())),
        Err(fault) => {
            eprintln!("{fault}");
            app.world_mut().write_message(Notice::Passing(ui::wording("settings_unread", &[("fault", &fault)])));
            (Settings::default(), None)
        }
    };
    app.insert_resource(asked.or(settings.preset).unwrap_or(suited))
        .insert_resource(Store { path, kept: settings.clone() })
        .insert_resource(settings)
        .add_systems(PreStartup, apply)
        .add_systems(PostUpdate, (apply, keep).run_if(resource_changed::<Settings>));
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

/// Hands on the settings that the view and the window need. The clock, the devices and the UI read theirs themselves.
fn apply(mut commands: Commands, settings: Res<Settings>, mut windows: Query<&mut Window>) {
    let Settings { picture, mix, comfort, .. } = *settings;
    commands.insert_resource(GlobalVolume::new(Volume::Linear(gain(settings.volume))));
    commands.insert_resource(Mix { music: gain(mix.music), effects: gain(mix.effects), ambience: gain(mix.ambience) });
    commands.insert_resource(Squeamish(settings.dust_bunnies));
    commands.insert_resource(Comfort {
        widening: picture.field_of_view - Orbit::usual_field_of_view(),
        render_scale: picture.render_scale,
        reduced_motion: comfort.reduced_motion,
        reduced_flashes: comfort.reduced_flashes,
    });
    let whole_screen = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    for mut window in &mut windows {
        window.mode = if picture.full_screen { whole_screen } else { WindowMode::Windowed };
    }
}

fn keep(settings: Res<Settings>, mut store: ResMut<Store>, mut notices: MessageWriter<Notice>) {
    if *settings == store.kept {
        return;
    }
    store.kept = settings.clone();
    if let Some(path) = &store.path
        && let Err(error) = write(path, &settings)
    {
        notices.write(Notice::Passing(ui::wording("not_written", &[("path", &path.display()), ("cause", &error)])));
    }
}

fn write(path: &Path, settings: &Settings) -> io::Result<()> {
    let fields = toml::to_string(settings).map_err(io::Error::other)?;
    store::write_whole(path, format!("format = {FORMAT}\n{fields}").as_bytes())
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
    fn an_empty_cut_or_newer_file_is_reported_and_never_overwritten() {
        for stored in ["", "format = 1\npreset = \"med", "format = 2\npreset = \"medium\""] {
            assert_eq!(mute_with(stored), (Preset::Lowest, 1, stored.into()));
        }
    }
}
