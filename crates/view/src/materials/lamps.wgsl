// Every light but the sun: the nearest lamps, the light map, the probes that roaches feel, and the flashlight.
#define_import_path whiskerwatt::lamps

#import whiskerwatt::ambience::ambience

// shared_textures.rs says what each holds.
@group(#{MATERIAL_BIND_GROUP}) @binding(101) var smoothly: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(102) var probes: texture_3d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(103) var light_map: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(104) var beam_reach: texture_2d<f32>;

// The metres after which the texture of the probes repeats.
const PROBE_SPAN: vec3<f32> = vec3(19.2, 9.6, 19.2);

// `baked` is 1 where the probes or the light map already give the light of the lamps that they hold.
fn lamplight(position: vec3<f32>, normal: vec3<f32>, baked: f32) -> vec3<f32> {
    var sum = vec3(0.0);
#ifdef LAMPS
    let is_in_reach = dot(position - ambience.player, position - ambience.player) < ambience.lamp_reach;
    for (var index = 0u; index < #{LAMP_SLOTS}u && is_in_reach; index++) {
        let lamp = ambience.lamp_places[index];
        let way = lamp.xyz - position;
        let distance = length(way);
        let nearness = saturate(1.0 - distance / lamp.w);
        let colour = ambience.lamp_colours[index];
        sum += colour.rgb * (1.25 * (1.0 - colour.a * baked) * nearness * nearness * saturate(dot(normal, way) / distance + 0.55));
    }
#endif
    return sum;
}

// The light that lamps and glowing things pour on the ground here, and how far the point is in the shadow of a crown.
fn mapped(position: vec3<f32>) -> vec4<f32> {
#ifdef LIVING
    let place = (position.xz - ambience.light_map.xy) / ambience.light_map.z;
    let texel = textureSampleLevel(light_map, smoothly, place * ambience.light_map.w, 0.0);
    let within = saturate((0.49 - max(abs(place.x - 0.5), abs(place.y - 0.5))) * 9.0);
    return vec4(texel.rgb * texel.rgb * ambience.gloom * 1.9, texel.a) * within;
#else
    return vec4(0.0);
#endif
}

// A point's place among the probes, and fourth from 1, among those that are held, to 0 beyond them.
fn among_probes(position: vec3<f32>, normal: vec3<f32>) -> vec4<f32> {
#ifdef PROBED
    let room = PROBE_SPAN / 2.0 - 1.4 - abs(position - ambience.probed.xyz);
    return vec4(position + normal * 0.17, saturate(min(room.x, min(room.y, room.z)) * 2.0));
#else
    return vec4(0.0);
#endif
}

// The lamplight that roaches feel here, and whether the sun reaches. On a floor, a step in the light marks where they
// will not go. On a wall, that step would show the probes' grid.
fn probed(place: vec4<f32>, upness: f32) -> vec4<f32> {
#ifdef PROBED
    let probe = textureSampleLevel(probes, smoothly, place.xyz / PROBE_SPAN, 0.0);
    let lamps = probe.rgb * probe.rgb * 2.0;
    let brightness = max(max(lamps.r, lamps.g), max(lamps.b, 0.001));
    let floorness = saturate(upness * 3.0 - 1.5);
    let stepped = brightness * 0.55 + 0.34 * saturate((brightness / ambience.too_bright - 1.0) * mix(0.5, 14.0, floorness) + 0.5);
    let sun = saturate((probe.a - 0.5) * mix(1.4, 7.0, floorness) + 0.5);
    return vec4(lamps * (min(stepped, 0.95) / brightness * place.w), mix(ambience.probed.w, sun, place.w));
#else
    return vec4(0.0, 0.0, 0.0, 1.0);
#endif
}

// The sun that the player's shadow leaves. The test is in the loop, since a processor runs both sides of an `if`.
fn past_silhouette(position: vec3<f32>, sun: f32) -> f32 {
    var nearest = 1.0;
    for (var index = 0; index < 6 && sun > 0.0; index++) {
        let ball = ambience.silhouette[index];
        let way = ball.xyz - position;
        nearest = min(nearest, length(way - ambience.to_sun * max(dot(way, ambience.to_sun), 0.0)) - ball.w);
    }
    return sun * saturate(nearest * 60.0 + 0.5);
}

// A point's place across the flashlight's cone and along it, and how it faces the light. All four can be interpolated.
fn in_beam(position: vec3<f32>, normal: vec3<f32>) -> vec4<f32> {
    let way = ambience.beam.origin - position;
    // Lifted off its surface by the gap between two rays, or a floor would shade itself.
    let local = (ambience.beam.from_world * vec4(position + normal * length(way) * 0.028, 1.0)).xyz;
    return vec4(local.xy / ambience.beam.spread, -local.z, dot(normal, way));
}

fn flashlight(place: vec4<f32>) -> vec3<f32> {
#ifdef BEAM
    let across = place.xy / max(place.z, 0.001);
    let off_axis = dot(across, across);
    let far = place.z * (1.0 + off_axis * ambience.beam.spread * ambience.beam.spread * 0.47);
    let along = far / ambience.beam.range;
    let grid = clamp(across * 19.5 + 19.5, vec2(0.0), vec2(38.99));
    let reached = saturate((textureLoad(beam_reach, vec2<i32>(grid), 0) - along) * (ambience.beam.range * 4.0) + 1.6);
    let rows = mix(reached.xz, reached.yw, fract(grid.x));
    let unshaded = saturate(mix(rows.x, rows.y, fract(grid.y)) * 2.0 - 0.5);
    let cone = saturate((1.0 - off_axis) * 8.0) * (1.0 - 0.3 * saturate((off_axis - 0.3) * 16.0));
    let faded = saturate((1.0 - along) * 3.0) * (1.0 - 0.4 * along);
    let strength = cone * unshaded * faded * saturate(place.w / far * 1.2 + 0.65);
    // An early return here crashes Mesa 22.3's compiler.
    return ambience.beam.colour * select(0.0, strength, along < 1.0 && place.z > 0.3);
#else
    return vec3(0.0);
#endif
}
