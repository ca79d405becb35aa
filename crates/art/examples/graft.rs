//! Times grafts from the list of parts to the finished skin, at the finest and the coarsest grain of the presets.
//!
//! `cargo run --example graft`
#![allow(clippy::disallowed_methods, reason = "it runs only on a desktop")]

use std::time::Instant;

use level::grafts::{self, Graft, Slot};
use whiskerwatt_art::creature::{Body, Skin};

fn main() {
    for cell in [0.008, 0.021] {
        let mut most_triangles = 0;
        let mut time = |graft| {
            let start = Instant::now();
            most_triangles = most_triangles.max(Skin::new(&Body::grafted(graft), cell).mesh.indices.len() / 3);
            start.elapsed()
        };
        let others = || grafts::parts().iter().filter(|part| part.slot != Slot::Body);
        let all = Slot::Body.parts().flat_map(|body| others().map(|part| Graft::OWLWOLF.with(body).with(part)));
        let mut times: Vec<_> = all.map(&mut time).collect();
        times.sort();
        let (count, median, worst) = (times.len(), times[times.len() / 2], times[times.len() - 1]);
        println!(
            "cell {cell}: {count} grafts, median {median:.0?}, worst {worst:.0?}, up to {most_triangles} triangles"
        );
    }
}
