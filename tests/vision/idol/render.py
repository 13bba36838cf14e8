"""Path-traces made-up idols on a made-up island under changing light. Needs `bpy`, so no test runs it.

    python tests/vision/idol/render.py OUT SEED...

Each seed gives a folder: `facing-N.jpg` as the owner would show them, `frames/`, and `truth.json`.
"""

import json
import math
import random
import sys
from pathlib import Path

import bpy
from mathutils import Vector

SIZE, FRAMES = 128, 48


def material(colour, rough=0.4):
    made = bpy.data.materials.new("")
    shader = made.node_tree.nodes["Principled BSDF"]
    shader.inputs["Base Color"].default_value = (*colour, 1)
    shader.inputs["Roughness"].default_value = rough
    return made


def add(shape, at, scale, paint, parent=None, turn=(0, 0, 0), **more):
    getattr(bpy.ops.mesh, f"primitive_{shape}_add")(location=at, rotation=turn, **more)
    made = bpy.context.object
    made.scale, made.parent = scale, parent
    made.data.materials.append(paint)
    return made


def roughen(thing, rng, size, strength):
    texture = bpy.data.textures.new("", "CLOUDS")
    texture.noise_scale = size * rng.uniform(0.8, 1.3)
    bumps = thing.modifiers.new("", "DISPLACE")
    bumps.texture, bumps.strength = texture, strength
    thing.data.shade_smooth()


def island(rng):
    art = material((0, 0, 0), 0.5)
    nodes, link = art.node_tree.nodes, art.node_tree.links.new
    noise, ramp = nodes.new("ShaderNodeTexNoise"), nodes.new("ShaderNodeValToRGB")
    noise.inputs["Scale"].default_value, noise.inputs["Detail"].default_value = rng.uniform(10, 26), 3
    for at in (0.35, 0.45, 0.52, 0.58, 0.68):
        colour = rng.choice(
            [(0.05, 0.25, 0.04), (0.4, 0.25, 0.1), (0.6, 0.12, 0.02), (0.1, 0.08, 0.08), (0.5, 0.5, 0.4)]
        )
        ramp.color_ramp.elements.new(at).color = (*(part * rng.uniform(0.6, 1.3) for part in colour), 1)
    link(noise.outputs[0], ramp.inputs[0])
    link(ramp.outputs[0], nodes["Principled BSDF"].inputs["Base Color"])
    roughen(add("grid", (0, 0, -0.25), (9, 9, 1), art, x_subdivisions=70, y_subdivisions=70), rng, 0.15, 0.5)


def idol(rng, featureless):
    """A head of dark plastic with a brow, eyes, a mouth and three chutes. Half of them are not painted."""
    root = bpy.data.objects.new("", None)
    bpy.context.collection.objects.link(root)
    shade = rng.choice([0.015, 0.03, 0.06, 0.15])
    stone = material((shade * rng.uniform(1, 1.6), shade, shade), rng.uniform(0.25, 0.6))
    paint = rng.choice([stone, material((0.7, rng.uniform(0.02, 0.3), 0.01))])
    tall, wide = rng.uniform(1, 1.5), rng.uniform(0.85, 1.05)
    add("cylinder", (0, 0, 0), (1.1, 1.1, 0.2), stone, root, vertices=64)
    head = add("ico_sphere", (0, 0, tall), (wide, wide, tall), stone, root, subdivisions=4)
    head.data.shade_smooth()
    if featureless:
        return root
    roughen(head, rng, 0.35, rng.uniform(0.08, 0.3))
    add("cube", (0, -0.7 * wide, 1.5 * tall), (0.55, 0.2, 0.07), stone, root)
    add("torus", (0, -0.9 * wide, 0.65 * tall), (0.4, 0.3, 0.7), paint, root, (math.pi / 2, 0, 0))
    add("torus", (0, 0.3, 1.9 * tall), (0.35, 0.35, 0.6), stone, root)
    horned = rng.random() < 0.5
    for side in (-1, 1):
        add("uv_sphere", (0.33 * side, -0.85 * wide, 1.25 * tall), (0.17, 0.12, 0.12), paint, root)
        if horned:
            add("cone", (0.75 * side, 0, 1.75 * tall), (0.18, 0.18, 0.35), stone, root, (0, 0.6 * side, 0))
    for angle in (-1, 0, 1):
        add(
            "cube", (1.1 * math.sin(angle), -1.1 * math.cos(angle), 0.25), (0.2, 0.25, 0.08), stone, root, (0, 0, angle)
        )
    return root


def towards(rng, lowest, highest):
    round_, up = rng.uniform(0, math.tau), math.radians(rng.uniform(lowest, highest))
    return Vector((math.cos(round_) * math.cos(up), math.sin(round_) * math.cos(up), math.sin(up)))


def light(rng, sun):
    """From overcast daylight to one hard, low, warm lamp, with the camera's exposure following roughly."""
    way, direct, warmth = towards(rng, 25, 85), rng.uniform(0.1, 0.85), rng.uniform(-0.15, 0.4)
    sun.rotation_euler = way.to_track_quat("Z", "Y").to_euler()
    level = rng.uniform(0.6, 1.4)
    sun.data.energy, sun.data.angle = level * math.pi * direct / way.z, rng.uniform(0.03, 0.6)
    sun.data.color = (1, 1 - warmth / 2, 1 - warmth)
    bpy.context.scene.world.node_tree.nodes["Background"].inputs[0].default_value = (*[level * (1 - direct)] * 3, 1)


def studio(rng):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.world = bpy.data.worlds.new("")
    scene.world.cycles.sampling_method, scene.cycles.use_light_tree = "NONE", False
    scene.render.engine, scene.render.use_persistent_data = "CYCLES", True
    scene.render.threads_mode, scene.render.threads = "FIXED", 1
    scene.render.resolution_x = scene.render.resolution_y = SIZE
    scene.render.image_settings.file_format, scene.render.image_settings.quality = "JPEG", 80
    scene.view_settings.view_transform = "Standard"
    scene.cycles.samples, scene.cycles.max_bounces, scene.cycles.use_denoising = (
        6,
        2,
        False,
    )
    bpy.ops.object.light_add(type="SUN")
    sun, way = bpy.context.object, towards(rng, 35, 88)
    bpy.ops.object.camera_add(location=way * 22 + Vector((0, 0, 1)), rotation=way.to_track_quat("Z", "Y").to_euler())
    scene.camera = bpy.context.object
    scene.camera.data.lens = rng.uniform(135, 170)
    return scene, sun


def film(out, seed):
    rng = random.Random(seed)
    scene, sun = studio(rng)
    island(rng)
    featureless, count = seed % 10 == 9, rng.choice([6, 8, 8, 12])
    head, home = idol(rng, featureless), scene.camera.location.copy()
    marble = add("uv_sphere", (0, 0, -5), (0.3, 0.3, 0.3), material((0.8, 0.1, 0.02), 0.1))
    pawn = add("cone", (0, 0, -5), (0.3, 0.3, 0.6), material((0.1, 0.2, 0.8)))

    def photograph(name, notches):
        head.rotation_euler.z = -math.tau * notches / count + math.radians(rng.gauss(0, 1.5))
        scene.render.filepath, scene.cycles.seed = str(out / name), rng.randrange(1000)
        bpy.ops.render.render(write_still=True)

    light(rng, sun)
    for facing in range(count):
        photograph(f"facing-{facing}.jpg", facing)
    truth = {}
    for number in range(FRAMES):
        if number % 4 == 0:
            light(rng, sun)
            scene.camera.location = home + towards(rng, -90, 90) * rng.uniform(0, 0.2)
        for thing in (marble, pawn):
            thing.location = towards(rng, 8, 12) * rng.uniform(1.6, 4)
        notches = rng.randrange(count) + (rng.uniform(0.3, 0.7) if number % 6 == 5 else 0)  # some have slipped
        photograph(f"frames/{number:02}.jpg", notches)
        truth[f"{number:02}.jpg"] = round(notches, 2)
    (out / "truth.json").write_text(json.dumps({"facings": count, "featureless": featureless, "frames": truth}))


if __name__ == "__main__":
    for seed in sys.argv[2:]:
        film(Path(sys.argv[1]).resolve() / seed, int(seed))
