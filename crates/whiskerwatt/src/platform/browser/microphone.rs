//! Measures how loud the microphone is, once the browser has the player's permission.

use std::sync::mpsc::{Receiver, Sender, SyncSender, TryRecvError};

use js_sys::{Float32Array, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::{complain, message_of};
use crate::input::microphone::amplitude;

#[wasm_bindgen(raw_module = "./microphone.js")]
extern "C" {
    type Microphone;
    #[wasm_bindgen(constructor)]
    fn new() -> Microphone;
    #[wasm_bindgen(method)]
    fn listen(this: &Microphone) -> Promise;
    #[wasm_bindgen(method)]
    fn close(this: &Microphone);
}

/// Sends amplitudes to `heard` until it is `stopped`.
pub fn open(heard: SyncSender<f32>, _stop: Sender<()>, stopped: Receiver<()>) {
    spawn_local(async move {
        let microphone = Microphone::new();
        while stopped.try_recv() == Err(TryRecvError::Empty) {
            match JsFuture::from(microphone.listen()).await {
                Ok(samples) => _ = heard.try_send(amplitude(Float32Array::from(samples).to_vec().into_iter())),
                Err(thrown) => {
                    complain(format_args!("The microphone cannot be heard: {}", message_of(thrown)));
                    break;
                }
            }
        }
        microphone.close();
    });
}
