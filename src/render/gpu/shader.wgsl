// Lit faces, and lines widened on the screen. Colours stay gamma-encoded, as egui wants them.

struct Light {
    // With w = 0, the direction towards it.
    position: vec4<f32>,
    // The last number is a spot's concentration.
    diffuse: vec4<f32>,
    specular: vec4<f32>,
    falloff: vec4<f32>,
    // A spot's direction, and the cosine of its half angle.
    cone: vec4<f32>,
}

struct Rig {
    // The last number counts the lights.
    ambient: vec4<f32>,
    // 1 if normals keep the length that scaling gives them, if the viewer is infinitely far, and if light adds up in linear terms.
    flags: vec4<f32>,
    lights: array<Light, 8>,
}

struct Camera {
    clip_from_eye: mat4x4<f32>,
    accent: vec4<f32>,
    // The target's size in pixels, pixels per point, and 1 for perspective.
    screen: vec4<f32>,
    rigs: array<Rig, 16>,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(1) @binding(0) var map: texture_2d<f32>;
@group(1) @binding(1) var map_sampler: sampler;

struct Vertex {
    @location(0) position: vec3<f32>,
    // A face's normal, or the far end of a line.
    @location(1) other: vec3<f32>,
    @location(2) colour: vec4<f32>,
    // Zero for a face. For a line: which side of it, and which end. Then its place on the colour map.
    @location(3) corner: vec4<f32>,
}

struct Instance {
    @location(4) x: vec4<f32>,
    @location(5) y: vec4<f32>,
    @location(6) z: vec4<f32>,
    @location(7) w: vec4<f32>,
    @location(8) colour: vec4<f32>,
    // Line width in points, a pull towards the eye, how much of the accent to mix in, and a depth
    // to take in place of its own, or 0, or minus its layer counted from the front.
    @location(9) finish: vec4<f32>,
    // The mesh's own stretch, which is part of the matrix, and the shininess.
    @location(10) size: vec4<f32>,
    // With no alpha, it follows the colour.
    @location(11) ambient: vec4<f32>,
    // The last number is 0, a half to leave out clockwise faces, or 1 to leave out the others.
    @location(12) specular: vec4<f32>,
    // The last byte is one of the shadings below.
    @location(13) emission: vec4<f32>,
    // The colour map's scale and offset.
    @location(14) map_placing: vec4<f32>,
    // 1 if there is one, if it multiplies all the light, and if its alpha counts.
    @location(15) map_flags: vec4<f32>,
}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) eye: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) colour: vec4<f32>,
    @location(3) is_line: f32,
    // The last numbers are the shading, the shininess, and the accent's share.
    @location(4) ambient: vec4<f32>,
    @location(5) specular: vec4<f32>,
    @location(6) emission: vec4<f32>,
    @location(7) culls: f32,
    // Its own z and w in clip space, by which the near and far planes cut it.
    @location(8) depth: vec2<f32>,
    @location(9) uv: vec2<f32>,
    // Those of the instance, and then 1 if the ambient colour is its own.
    @location(10) map_flags: vec4<f32>,
}

const STUDIO = 0;
const UNLIT = 1;
const NORMALS = 2;
// From here on, the shading names a rig.
const LIT = 3;

@vertex
fn place(vertex: Vertex, instance: Instance) -> Fragment {
    let eye_from_local = mat4x4(instance.x, instance.y, instance.z, instance.w);
    let eye = eye_from_local * vec4(vertex.position, 1.0);
    var out: Fragment;
    out.clip = camera.clip_from_eye * eye;
    out.eye = eye.xyz / eye.w;
    out.is_line = abs(vertex.corner.x);
    out.colour = vertex.colour * instance.colour;
    let shading = round(instance.emission.a * 255.0);
    out.ambient = vec4(mix(out.colour.rgb, instance.ambient.rgb, instance.ambient.a), shading);
    out.specular = vec4(instance.specular.rgb, instance.size.w);
    out.culls = instance.specular.a * (1.0 - out.is_line);
    out.emission = vec4(instance.emission.rgb, instance.finish.z);
    out.uv = vertex.corner.zw * instance.map_placing.xy + instance.map_placing.zw;
    out.map_flags = vec4(instance.map_flags.xyz * (1.0 - out.is_line), instance.ambient.a);

    // The cofactors carry normals under any scale, even one that flattens.
    let size = max(length(instance.x.xyz), max(length(instance.y.xyz), length(instance.z.xyz)));
    let x = instance.x.xyz / size;
    let y = instance.y.xyz / size;
    let z = instance.z.xyz / size;
    let volume = dot(x, cross(y, z));
    out.normal = mat3x3(cross(y, z), cross(z, x), cross(x, y)) * vertex.other * select(1.0, -1.0, volume < 0.0);
    if i32(shading) >= LIT && camera.rigs[i32(shading) - LIT].flags.x > 0.5 {
        // The inverse transpose of the program's own matrix, without the mesh's stretch.
        let stretched = length(vertex.other / instance.size.xyz);
        out.normal *= length(vertex.other) / max(stretched * abs(volume) * size, 1e-30);
    }

    if out.is_line > 0.5 {
        let far = camera.clip_from_eye * eye_from_local * vec4(vertex.other, 1.0);
        // An end behind the eye has no place on the screen, so the line is cut at the near plane.
        if out.clip.w <= 0.0 && out.clip.z < 0.0 && far.z > 0.0 {
            out.clip = mix(out.clip, far, out.clip.z / (out.clip.z - far.z));
        }
        var along = (far.xy * out.clip.w - out.clip.xy * far.w) * camera.screen.xy;
        if all(vertex.other == vertex.position) || dot(along, along) == 0.0 {
            along = vec2(-vertex.corner.y, 0.0);
        }
        along = normalize(along);
        let across = vec2(-along.y, along.x) * vertex.corner.x * vertex.corner.y;
        let offset = (across - along) * instance.finish.x * camera.screen.z / camera.screen.xy;
        out.clip = vec4(out.clip.xy + offset * out.clip.w, out.clip.zw);
    }
    out.depth = out.clip.zw;
    out.clip.z -= instance.finish.y * out.clip.w;
    if instance.finish.w > 0.0 {
        out.clip.z = instance.finish.w * out.clip.w;
    } else if instance.finish.w < 0.0 {
        let share = exp2(instance.finish.w);
        out.clip.z = (1.0 - 2.0 * share) * out.clip.w + share * out.clip.z;
    }
    return out;
}

// The viewer's own light. A face that looks straight at the viewer shows its own colour.
fn studio(colour: vec3<f32>, normal: vec3<f32>, to_eye: vec3<f32>) -> vec3<f32> {
    let to_light = vec3(-0.4, 0.65, 0.646);
    let light = 0.5 + 0.5 * max(dot(normal, to_light), 0.0) + 0.177 * normal.z;
    return colour * light + 0.1 * pow(max(dot(normal, normalize(to_light + to_eye)), 0.0), 60.0);
}

// The program's own lights, by the equation of OpenGL's fixed pipeline.
fn lit(in: Fragment, rig: i32, normal: vec3<f32>, to_eye: vec3<f32>) -> vec3<f32> {
    let ambient = camera.rigs[rig].ambient;
    let viewer = mix(to_eye, vec3(0.0, 0.0, 1.0), camera.rigs[rig].flags.y);
    let gamma = vec3(mix(1.0, 2.2, camera.rigs[rig].flags.z));
    let diffuse = pow(max(in.colour.rgb, vec3(1e-6)), gamma);
    let specular = pow(max(in.specular.rgb, vec3(1e-6)), gamma);
    var sum = pow(max(in.emission.rgb, vec3(1e-6)), gamma) + pow(max(in.ambient.rgb, vec3(1e-6)), gamma) * ambient.rgb;
    for (var index = 0; index < i32(ambient.w); index++) {
        let light = camera.rigs[rig].lights[index];
        let offset = light.position.xyz - in.eye * light.position.w;
        let distance = length(offset);
        let to_light = offset / max(distance, 1e-20);
        var strength = select(1.0 / max(dot(light.falloff.xyz, vec3(1.0, distance, distance * distance)), 1e-6), 1.0, light.position.w == 0.0);
        if light.cone.w > -0.999 {
            let aim = dot(-to_light, light.cone.xyz);
            strength *= select(0.0, pow(max(aim, 1e-6), light.diffuse.w), aim >= light.cone.w);
        }
        let facing = dot(normal, to_light);
        let gleam = pow(clamp(dot(normal, normalize(to_light + viewer)), 1e-6, 1.0), in.specular.w);
        sum += select(0.0, strength, facing > 0.0) * (diffuse * light.diffuse.rgb * facing + specular * light.specular.rgb * gleam);
    }
    return pow(max(sum, vec3(1e-6)), 1.0 / gamma);
}

@fragment
fn shade(given: Fragment, @builtin(front_facing) is_anticlockwise: bool) -> @location(0) vec4<f32> {
    var in = given;
    let uv_across = dpdx(in.uv);
    let uv_down = dpdy(in.uv);
    let to_eye = normalize(mix(vec3(0.0, 0.0, 1.0), -in.eye, camera.screen.w));
    var face = cross(normalize(dpdx(in.eye)), normalize(dpdy(in.eye)));
    face = select(face, -face, dot(face, to_eye) < 0.0);
    if in.culls > 0.25 && is_anticlockwise == (in.culls > 0.75) {
        discard;
    }
    if abs(in.depth.x - 0.5 * in.depth.y) > 0.501 * in.depth.y {
        discard;
    }
    var tint = vec3(1.0);
    if in.map_flags.x > 0.5 {
        let texel = textureSampleGrad(map, map_sampler, in.uv, uv_across, uv_down);
        let alpha = mix(1.0, texel.a, in.map_flags.z);
        if alpha < 0.01 {
            discard;
        }
        tint = mix(vec3(1.0), texel.rgb, in.map_flags.y);
        let diffuse = mix(texel.rgb, vec3(1.0), in.map_flags.y);
        in.colour *= vec4(diffuse, alpha);
        in.ambient *= vec4(mix(diffuse, vec3(1.0), in.map_flags.w), 1.0);
    }
    let has_normal = dot(in.normal, in.normal) > 1e-20;
    let normal = normalize(select(face, in.normal, has_normal));

    let shading = i32(round(in.ambient.w));
    var colour = in.colour.rgb;
    if in.is_line > 0.5 || shading == UNLIT {
        // It keeps its colour.
    } else if shading == STUDIO {
        // Light the side that is seen, whichever way it was meant to face.
        colour = studio(colour, select(normal, -normal, dot(normal, face) < 0.0), to_eye);
    } else if shading == NORMALS {
        colour = normal * vec3(1.0, -1.0, 1.0);
    } else {
        let is_raw = has_normal && camera.rigs[shading - LIT].flags.x > 0.5;
        colour = lit(in, shading - LIT, select(normal, in.normal, is_raw), to_eye);
    }
    colour = mix(clamp(colour, vec3(0.0), vec3(1.0)) * tint, camera.accent.rgb, in.emission.w);
    return vec4(colour * in.colour.a, in.colour.a);
}
