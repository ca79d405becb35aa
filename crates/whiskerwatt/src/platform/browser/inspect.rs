//! What `?inspect` in the address offers to tests: a report of each frame, and a way to play a script.

use std::path::Path;

use bevy::prelude::*;
use game::{Game, Loading, Microphone, Screen};
use level::{FileError, Source};
use serde_json::json;
use sim::{
    Save, Sim,
    script::{Playback, PlaybackStep, Script},
};
use view::Orbit;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./inspect.js")]
extern "C" {
    #[wasm_bindgen(js_name = reportFrame)]
    fn report_frame(report: &str);
}

pub fn plugin(app: &mut App) {
    app.add_systems(Last, report);
}

fn report(
    (game, screen, loading): (Res<Game>, Res<State<Screen>>, Res<Loading>),
    (orbit, microphone): (Res<Orbit>, Res<Microphone>),
    window: Single<&Window>,
    nodes: Query<(AnyOf<(&Text, &Name)>, &ComputedNode, &UiGlobalTransform)>,
) {
    let labels = nodes.iter().filter(|(_, node, _)| !node.is_empty()).map(|((text, name), _, place)| {
        let words = text.map(|text| text.as_str()).or(name.map(Name::as_str));
        json!({ "words": words, "at": (place.translation / window.scale_factor()).to_array() })
    });
    let report = json!({
        "screen": format!("{:?}", **screen),
        "isLoading": loading.is_under_way(),
        "level": game.level().built_in,
        "tick": game.sim().tick(),
        "name": game.sim().progress().name,
        "at": game.now().player().at.to_array(),
        "facing": orbit.facing,
        "loudness": if let Microphone::Hears(amplitude) = *microphone { Some(amplitude) } else { None },
        "labels": labels.collect::<Vec<_>>(),
    });
    report_frame(&report.to_string());
}

/// Plays a script without drawing, as `whiskerwatt run` does, and returns its `state_hash`. `save` is the text of the
/// file that it begins from, if any.
#[wasm_bindgen(js_name = runScript)]
pub fn run_script(text: &str, save: Option<String>) -> Result<String, JsError> {
    let script = Script::from_source(&Source::new("script", text), Path::new(""))?;
    let mut sim = match save {
        Some(save) => {
            Sim::load_with_seed(&Save::from_source(&Source::new("save", save)).map_err(FileError::from)?, script.seed)?
        }
        None => Sim::for_script(&script)?,
    };
    let mut playback = Playback::new(&script);
    while let Some(step) = playback.next(&sim)? {
        if let PlaybackStep::Tick(input) = step {
            sim.step(&input);
        }
    }
    Ok(sim.state_hash())
}
