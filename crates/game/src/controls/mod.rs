//! The usual bindings of `content/controls.toml`, and the player's changes to them.
//!
//! Code asks about a usual binding, such as `CONTROLS.pause`, and [`Devices`] answers for what has taken its place.

mod bindings;
mod devices;
pub mod menu;
mod pads;
pub mod touch;

use std::collections::BTreeMap;

use bevy::{input::InputSystems, prelude::*};
pub use bindings::{Bindings, Control};
pub use devices::{Devices, Presses};
use level::content::Reloadable;
pub use pads::{ActivePad, HasFocus};
use serde::{Deserialize, Serialize};
use sim::Button;

pub(crate) fn plugin(app: &mut App) {
    let systems = (pads::follow_focus, pads::follow_pads, devices::let_go_of_mouse);
    app.init_resource::<HasFocus>().init_resource::<ActivePad>().init_resource::<touch::TouchState>();
    app.configure_sets(PreUpdate, DeviceSystems.after(InputSystems));
    app.add_systems(PreUpdate, systems.chain().in_set(DeviceSystems));
}

/// Keeps [`HasFocus`], [`ActivePad`] and the [`touch::TouchState`] up to date, in `PreUpdate`.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct DeviceSystems;

pub static CONTROLS: Reloadable<Controls> = Reloadable::new(|| level::content::parse("controls.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Controls {
    pub move_keys: [KeyCode; 4],
    pub look_keys: [KeyCode; 4],
    pub pause: Vec<Binding>,
    pub photo: Vec<Binding>,
    pub book: Vec<Binding>,
    pub overlay: Vec<Binding>,
    pub try_level: Vec<Binding>,
    pub shutter: Vec<Binding>,
    pub rise: Vec<Binding>,
    pub sink: Vec<Binding>,
    pub camera_distance: Vec<Binding>,
    pub mouse_speed: f32,
    pub look_speed: Vec2,
    pub aiming_share: f32,
    pub dead_zone: f32,
    pub rumble_seconds: [f32; 2],
    pub layouts: Vec<BTreeMap<KeyCode, String>>,
    pub touch: touch::TouchLayout,
    buttons: BTreeMap<Button, Vec<Binding>>,
}

impl Controls {
    pub fn bindings(&self, button: Button) -> &[Binding] {
        &self.buttons[&button]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Binding {
    Key(KeyCode),
    Mouse(MouseButton),
    Pad(GamepadButton),
}

impl Binding {
    pub fn device(self) -> Device {
        if matches!(self, Self::Pad(_)) { Device::Pad } else { Device::Keyboard }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Device {
    /// With the mouse.
    #[default]
    Keyboard,
    Pad,
}

impl Device {
    pub const ALL: [Self; 2] = [Self::Keyboard, Self::Pad];
}
