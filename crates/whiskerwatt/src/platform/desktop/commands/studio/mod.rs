//! The game drawn off screen, for a script's shots, the tour and the benchmark.

mod baseline;
pub mod bench;
mod scenario;
mod script_camera;
mod shots;
pub mod tour;

use std::{sync::mpsc, time::Duration};

use anyhow::{Context, Result};
use bevy::{
    app::PluginGroupBuilder,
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
use game::{Game, GamePlugin, Happened, Preset, Screen, Settings};
use image::RgbImage;
use script_camera::ScriptCamera;
pub use shots::Shots;
use sim::{
    PlayerInput, Sim, TimedEvent,
    script::{BookPage, Step},
};
use ui::UiPlugin;
use view::ViewPlugin;

use crate::{
    engine,
    platform::desktop::{
        adapter::{self, Adapter},
        cli::Options,
    },
};

/// Frames that are drawn before a picture is taken, and at most while waiting for it.
const WARM_FRAMES: usize = 2;
const PATIENCE_FRAMES: usize = 30;

struct Studio {
    app: App,
    canvas: Handle<Image>,
    camera: ScriptCamera,
}

impl Studio {
    fn new(sim: Sim, preset: Preset, options: &Options) -> Result<Self> {
        let adapter = adapter::find()?;
        let mut app = App::new();
        app.add_plugins((
            off_screen_plugins(adapter.limits()),
            GamePlugin { first_screen: Screen::Playing },
            ViewPlugin,
            UiPlugin,
        ));
        let canvas = add_canvas(&mut app, options.size);
        app.insert_resource(view::Canvas { target: canvas.clone().into(), size: options.size, drawing: false })
            .insert_resource(Game::new(sim))
            .insert_resource(preset)
            .insert_resource(options.holiday())
            .insert_resource(ui::CanQuit(true))
            .insert_resource(ui::Scripted)
            .init_resource::<Settings>();
        get_ready(&mut app, adapter);
        let mut studio = Self { app, canvas, camera: default() };
        studio.frame(0.0);
        Ok(studio)
    }

    /// Puts another game in place of the present one.
    fn stage(&mut self, sim: Sim) {
        self.app.insert_resource(Game::new(sim));
        self.app.insert_resource(view::Staging::default());
        self.camera = default();
        self.open(Screen::Title);
        self.open(Screen::Playing);
    }

    fn game(&self) -> &Game {
        self.app.world().resource()
    }

    fn tick(&mut self, command: &PlayerInput) -> Vec<TimedEvent> {
        let events = self.app.world_mut().resource_mut::<Game>().step(command);
        self.camera.follow(self.app.world_mut(), command);
        events
    }

    /// Lets the view and the UI react to events in the next frame.
    fn tell(&mut self, events: Vec<TimedEvent>) {
        self.app.world_mut().write_message_batch(events.into_iter().map(|timed| Happened(timed.event)));
    }

    fn end_step(&mut self, step: &Step) {
        step.camera.into_iter().for_each(|turn| self.camera.cut(self.app.world_mut(), turn));
        self.app.insert_resource(view::DebugOverlay(step.overlay));
    }

    fn open(&mut self, screen: Screen) {
        self.app.world_mut().resource_mut::<NextState<Screen>>().set(screen);
        self.frame(0.0);
    }

    fn open_book(&mut self, page: BookPage) {
        self.app.world_mut().resource_mut::<ui::Book>().page = page;
        self.open(Screen::Book);
    }

    fn set_drawing(&mut self, drawing: bool) {
        self.app.world_mut().resource_mut::<view::Canvas>().drawing = drawing;
    }

    fn capture(&mut self) -> Result<RgbImage> {
        self.set_drawing(true);
        (0..WARM_FRAMES).for_each(|_| self.frame(0.0));
        while self.app.world().resource::<view::Thumbnails>().are_pending {
            self.frame(0.0);
        }
        let (sender, receiver) = mpsc::channel();
        let deliver = move |captured: On<ScreenshotCaptured>| drop(sender.send(captured.image.clone()));
        self.app.world_mut().spawn(Screenshot::image(self.canvas.clone())).observe(deliver);
        self.frame(0.0);
        self.set_drawing(false);
        let picture = (0..PATIENCE_FRAMES).find_map(|_| {
            self.frame(0.0);
            receiver.recv_timeout(Duration::from_millis(100)).ok()
        });
        Ok(picture.context("the graphics driver returned no picture")?.try_into_dynamic()?.to_rgb8())
    }

    fn frame(&mut self, seconds: f32) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(seconds)));
        finish_frame(&mut self.app);
    }
}

fn off_screen_plugins(limits: Option<wgpu::Limits>) -> PluginGroupBuilder {
    engine::plugins(limits)
        .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
        .disable::<WinitPlugin>()
        .disable::<GilrsPlugin>()
        .disable::<PipelinedRenderingPlugin>()
}

fn add_canvas(app: &mut App, size: UVec2) -> Handle<Image> {
    let canvas = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
    app.world_mut().resource_mut::<Assets<Image>>().add(canvas)
}

/// Does what `App::run` would do before the first frame.
fn get_ready(app: &mut App, adapter: Adapter) {
    if adapter.is_software() {
        adapter::run_systems_in_turn(app);
    }
    app.finish();
    app.cleanup();
}

/// Returns once the driver has drawn it.
fn finish_frame(app: &mut App) {
    app.update();
    // A lost device shows as a missing picture.
    let _ = app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely());
}
