//! `whiskerwatt tour`: a picture of every region, work and screen, and a strip of each creature on the move.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result};
use bevy::prelude::*;
use editor::{LevelEditor, Project};
use game::{Game, OnTitle, Preset, Screen, names::notices};
use image::{RgbImage, imageops};
use sim::{
    PlayerInput, Save,
    script::{Playback, PlaybackStep},
};
use ui::{KeptSave, LostCat, SaveSlot, Saves};
use view::{FreeCamera, PhotoMode, Viewpoint};

use super::{
    Studio,
    scenario::{LevelCache, Scenario, Strip},
};
use crate::{
    platform::desktop::{
        self,
        cli::{Options, Tour},
    },
    store::{ProjectStore, SaveStore},
    window::making::built_in_workshop,
};

/// The view follows this much more coarsely than it does in play, until the picture is due.
const TICKS_A_FRAME: u64 = 3;
const FRAMES_A_STRIP: u32 = 6;
const TICKS_BETWEEN_FRAMES: usize = 4;

pub fn draw(tour: &Tour, options: &Options) -> Result<()> {
    let (scenarios, mut levels) = (Scenario::named("tour", &tour.views)?, LevelCache::default());
    fs::create_dir_all(&tour.folder).with_context(|| format!("{}: cannot hold the tour", tour.folder.display()))?;
    let mut studio = Studio::new(levels.begin(&scenarios[0])?, options.preset.unwrap_or(Preset::High), options)?;
    let workshop = built_in_workshop(&mut studio.app.world_mut().resource_mut())?;
    studio.app.insert_resource(workshop);
    for scenario in &scenarios {
        studio.app.insert_resource(OnTitle(scenario.screen == Some(Screen::Title))).insert_resource(PhotoMode(None));
        studio.stage(levels.begin(scenario)?);
        let last_command = play(&mut studio, scenario)?;
        studio.app.insert_resource(sample_saves(studio.game().sim().save()));
        let scratch = scenario.template.as_ref().map(|name| edit(&mut studio, name, &tour.folder)).transpose()?;
        scenario.screen.into_iter().for_each(|screen| studio.open(screen));
        scenario.page.into_iter().for_each(|page| studio.open_book(page));
        scenario.tab.into_iter().for_each(|tab| studio.app.world_mut().resource_mut::<ui::Editor>().tab = tab);
        if let Some(offset) = scenario.seen_from {
            let player = studio.game().player().middle;
            aim_camera(&mut studio, player + offset, player);
        }
        // A page is fitted, and a portrait settles, over some frames.
        let seconds = scenario.seconds.unwrap_or(0.6 * f32::from(scenario.screen.is_some() || scenario.page.is_some()));
        (0..(seconds / 0.05).round() as u32).for_each(|_| studio.frame(0.05));
        let picture = match &scenario.strip {
            Some(strip) => film(&mut studio, strip, &last_command)?,
            None => studio.capture()?,
        };
        let path = tour.folder.join(format!("{}.png", scenario.name));
        picture.save(&path).with_context(|| format!("{}: cannot be written", path.display()))?;
        desktop::say(path.display());
        if let Some(folder) = scratch {
            studio.open(Screen::Title);
            studio.app.insert_resource(view::PlanMode(None)).world_mut().remove_resource::<ui::Editing>();
            fs::remove_dir_all(&folder).with_context(|| format!("{}: cannot be removed", folder.display()))?;
        }
    }
    Ok(())
}

/// Has the level editor hold a copy of a template, in a new folder beside the pictures, which it returns.
fn edit(studio: &mut Studio, template: &str, beside: &Path) -> Result<PathBuf> {
    let source = level::content::source(&format!("editor/templates/{template}.toml"));
    let folder = ProjectStore(beside.into())
        .create_from(source.with_context(|| format!("`{template}` is no template"))?.text(), false)?;
    let (path, start) = (folder.0.clone(), folder.start());
    let (editor, sim) = LevelEditor::new(Project::open(Arc::new(folder), &start).map_err(anyhow::Error::msg)?);
    studio.app.insert_resource(ui::Editing::new(editor)).insert_resource(Game::new(sim));
    Ok(path)
}

/// The view's own cat stands in for every save, since the tour reads none.
fn sample_saves(save: Option<Save>) -> Saves {
    const NOW: u64 = 1_000_000;
    let aged = |seconds| Some(KeptSave { save: save.clone()?, file: default(), saved_at: NOW - seconds });
    let states: Option<Vec<_>> = [0, 20, 780, 4_400, 190_000].into_iter().map(aged).collect();
    let slots = states.map(SaveSlot::Kept).into_iter().chain(std::iter::repeat(SaveSlot::Empty));
    let lost = aged(9_000).map(|newest| LostCat { newest, why: ui::wording(notices::LOST_ERASED, &[]) });
    Saves { slots: slots.take(SaveStore::SLOTS).collect(), latest: None, lost: lost.into_iter().collect(), now: NOW }
}

fn play(studio: &mut Studio, scenario: &Scenario) -> Result<PlayerInput> {
    let script = scenario.script();
    let (mut playback, mut last_command) = (Playback::new(&script), PlayerInput::default());
    while let Some(cue) = playback.next(studio.game().sim())? {
        match cue {
            PlaybackStep::Tick(command) => {
                let events = studio.tick(&command);
                studio.tell(events);
                if studio.game().now().tick.is_multiple_of(TICKS_A_FRAME) {
                    studio.frame(sim::DT * TICKS_A_FRAME as f32);
                }
                last_command = command;
            }
            PlaybackStep::StepEnded(step) => studio.end_step(step),
        }
    }
    Ok(last_command)
}

/// The middles of several pictures, side by side, while the player keeps doing the same.
fn film(studio: &mut Studio, strip: &Strip, command: &PlayerInput) -> Result<RgbImage> {
    let size = studio.app.world().resource::<view::Canvas>().size;
    let side = size.min_element() / 2;
    let mut film = RgbImage::new(side * FRAMES_A_STRIP, side);
    for frame in 0..FRAMES_A_STRIP {
        for _ in 0..TICKS_BETWEEN_FRAMES {
            let events = studio.tick(command);
            studio.tell(events);
            look_at(studio, strip)?;
            studio.frame(sim::DT);
        }
        let corner = (size - side) / 2;
        let middle = imageops::crop_imm(&studio.capture()?, corner.x, corner.y, side, side).to_image();
        imageops::replace(&mut film, &middle, (frame * side).into(), 0);
    }
    Ok(film)
}

/// From its side, and a little ahead and above.
fn look_at(studio: &mut Studio, strip: &Strip) -> Result<()> {
    let it = studio.game().shown(&strip.of).with_context(|| format!("`{}` has left its strip", strip.of))?;
    let eye = it.middle + (level::heading(it.facing + 65.0) + Vec3::Y * 0.25) * strip.distance;
    aim_camera(studio, eye, it.middle);
    Ok(())
}

fn aim_camera(studio: &mut Studio, eye: Vec3, at: Vec3) {
    let rotation = Transform::from_translation(eye).looking_at(at, Vec3::Y).rotation;
    studio.app.insert_resource(PhotoMode(Some(FreeCamera::at(&Viewpoint { eye, rotation, field_of_view: 50.0 }))));
}
