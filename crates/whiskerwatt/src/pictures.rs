//! Draws a script's shots off screen. The view gets a simulation of its own, and cannot disturb the one that is measured.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::mpsc,
    time::Duration,
};

use anyhow::{Context, Result};
use bevy::{
    audio::AudioPlugin,
    gilrs::GilrsPlugin,
    prelude::*,
    render::{
        pipelined_rendering::PipelinedRenderingPlugin,
        render_resource::{PollType, TextureFormat},
        renderer::RenderDevice,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    time::TimeUpdateStrategy,
    window::ExitCondition,
    winit::WinitPlugin,
};
use level::{Script, facing_of, script::Step, turn_between};
use sim::{Command, Playback, Sim};
use ui::{Settings, UiPlugin};
use view::{Crosshair, Game, Happened, Orbit, Preset, ViewPlugin};

use crate::{cli::Options, engine};

/// The view runs for this many ticks before a shot, so that poses, effects and messages are as a player would see them.
const RUN_UP: u64 = 400;
/// Frames that are drawn before a picture is taken, and at most while waiting for it.
const WARM_FRAMES: usize = 2;
const PATIENCE_FRAMES: usize = 30;
/// The share of the way by which the camera swings in each tick, as a player's hand would turn it.
const SWING: f32 = 0.06;

pub struct Studio {
    app: App,
    folder: PathBuf,
    canvas: Handle<Image>,
    /// Whether a step has turned the camera, after which it is the script's to turn.
    directed: bool,
    aim_before: Option<Vec3>,
    follows_aim: bool,
}

impl Studio {
    pub fn new(sim: Sim, script: &Script, folder: &Path, options: &Options) -> Result<Self> {
        engine::find_adapter()?;
        let plugins = engine::plugins()
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .disable::<WinitPlugin>()
            .disable::<AudioPlugin>()
            .disable::<GilrsPlugin>()
            .disable::<PipelinedRenderingPlugin>();
        fs::create_dir_all(folder)
            .with_context(|| format!("{}: cannot hold the shots of {}", folder.display(), script.file))?;

        let mut app = App::new();
        app.add_plugins((plugins, ViewPlugin, UiPlugin { first_screen: ui::Screen::Playing }));
        let canvas = Image::new_target_texture(options.size.x, options.size.y, TextureFormat::Rgba8UnormSrgb, None);
        let canvas = app.world_mut().resource_mut::<Assets<Image>>().add(canvas);
        app.insert_resource(view::Screen { target: canvas.clone().into(), size: options.size, drawing: false })
            .insert_resource(Game::new(sim))
            .insert_resource(options.preset.unwrap_or(Preset::High))
            .insert_resource(options.holiday())
            .init_resource::<Settings>();
        app.finish();
        app.cleanup();
        let mut studio =
            Self { app, folder: folder.to_owned(), canvas, directed: false, aim_before: None, follows_aim: false };
        studio.frame(0.0);
        Ok(studio)
    }

    pub fn tick(&mut self, command: &Command, playback: &Playback) {
        let world = self.app.world_mut();
        let events = world.resource_mut::<Game>().step(command);
        self.steer_camera(command);
        if is_shot_near(playback) {
            self.app.world_mut().write_message_batch(events.into_iter().map(|timed| Happened(timed.event)));
            self.frame(sim::DT);
        }
    }

    pub fn end_step(&mut self, step: &Step) -> Result<()> {
        if let Some(turn) = step.camera {
            let mut orbit = self.app.world_mut().resource_mut::<Orbit>();
            orbit.cut_to(turn.facing, turn.pitch, turn.distance);
            self.directed = true;
        }
        let Some(name) = &step.shot else { return Ok(()) };
        let path = self.folder.join(format!("{name}.png"));
        self.app.insert_resource(view::Overlay(step.overlay));
        self.open_book(step.page);
        let picture = self.capture().context("the graphics driver returned no picture")?.try_into_dynamic()?;
        if step.page.is_some() {
            self.app.world_mut().resource_mut::<NextState<ui::Screen>>().set(ui::Screen::Playing);
        }
        picture.to_rgb8().save(&path).with_context(|| format!("{}: cannot be written", path.display()))
    }

    fn open_book(&mut self, page: Option<level::script::Page>) {
        let Some(page) = page else { return };
        self.app.world_mut().resource_mut::<ui::Book>().page = page;
        self.app.world_mut().resource_mut::<NextState<ui::Screen>>().set(ui::Screen::Book);
        self.frame(0.0);
    }

    /// Looks along a new aim, and otherwise the way that the cat goes.
    fn steer_camera(&mut self, command: &Command) {
        let world = self.app.world_mut();
        let player = world.resource::<Game>().player();
        world.resource_mut::<Crosshair>().scripted = command.aim;
        let mut orbit = world.resource_mut::<Orbit>();
        orbit.aiming = command.held.has(level::Button::Zoom);

        let newly_aimed = std::mem::replace(&mut self.aim_before, command.aim) != command.aim;
        let walking = command.stick != Vec2::ZERO;
        self.follows_aim = newly_aimed || orbit.aiming || (self.follows_aim && !walking);
        if self.directed || orbit.is_overhead() || !(self.follows_aim || walking) {
            return;
        }
        let way = command.aim.filter(|_| self.follows_aim).map(|aim| aim - player.eyes);
        let facing = way.map_or(player.facing, facing_of);
        let level_pitch = if orbit.aiming { 0.0 } else { Orbit::default().pitch };
        let pitch = level_pitch - way.map_or(0.0, |way| way.y.atan2(way.xz().length()).to_degrees());
        let swing = if way.is_some() { 1.0 } else { SWING };
        let turn = vec2(-turn_between(orbit.facing, facing), pitch - orbit.pitch) * swing;
        orbit.turn(turn);
    }

    fn capture(&mut self) -> Option<Image> {
        self.app.world_mut().resource_mut::<view::Screen>().drawing = true;
        (0..WARM_FRAMES).for_each(|_| self.frame(0.0));
        let (sender, receiver) = mpsc::channel();
        let deliver = move |captured: On<ScreenshotCaptured>| drop(sender.send(captured.image.clone()));
        self.app.world_mut().spawn(Screenshot::image(self.canvas.clone())).observe(deliver);
        self.frame(0.0);
        self.app.world_mut().resource_mut::<view::Screen>().drawing = false;
        (0..PATIENCE_FRAMES).find_map(|_| {
            self.frame(0.0);
            receiver.recv_timeout(Duration::from_millis(100)).ok()
        })
    }

    fn frame(&mut self, seconds: f32) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(seconds)));
        self.app.update();
        // A lost device shows as a missing picture.
        let _ = self.app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely());
    }
}

/// Whether a shot may come within the run-up. A step that waits for something may end at any tick.
fn is_shot_near(playback: &Playback) -> bool {
    let mut ticks = 0;
    for step in playback.steps_left() {
        ticks += if step.is_open_ended() { RUN_UP / 8 } else { step.duration_ticks() };
        if ticks > RUN_UP + playback.ticks_in_step() {
            return false;
        }
        if step.shot.is_some() {
            return true;
        }
    }
    false
}
