//! The sound is made in a worker, by a second instance of this module, so that no long frame can interrupt it.

use bevy::prelude::*;
use view::{SoundFrame, SoundMixer};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./sound.js")]
extern "C" {
    #[wasm_bindgen(js_name = sendSoundFrame)]
    fn send_sound_frame(frame: &str);
}

pub fn plugin(app: &mut App) {
    app.add_systems(Last, |frame: Res<SoundFrame>| -> Result {
        send_sound_frame(&serde_json::to_string(&*frame)?);
        Ok(())
    });
}

/// What `web/sound-worker.js` drives.
#[wasm_bindgen]
pub struct Speakers {
    mixer: SoundMixer,
    samples: Box<dyn Iterator<Item = f32>>,
}

#[wasm_bindgen]
impl Speakers {
    pub fn open() -> Self {
        let mixer = SoundMixer::default();
        Self { samples: Box::new(mixer.output().listen()), mixer }
    }

    pub fn follow(&mut self, frame: &str) -> Result<(), JsError> {
        self.mixer.follow(serde_json::from_str(frame)?);
        Ok(())
    }

    /// Makes a slice of a sound that is lacking. False if none is.
    pub fn synthesise(&mut self) -> bool {
        self.mixer.synthesise()
    }

    /// The next frames of the mix, left and right in turn.
    pub fn mix(&mut self, frames: usize) -> Vec<f32> {
        self.samples.by_ref().take(frames * 2).collect()
    }
}
