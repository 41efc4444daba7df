"""The outlines, arrows and labels of fields, zones, nodes and platforms. Their tints are part of the terrain."""

from sim.grid.model import FEET_PER_CELL, SIDE_STEPS, SIDES, ZERO_G_BELOW, Box, Colour, Field, Node, Platform, Vector
from sim.ui import theme
from sim.ui.scene.camera import corners
from sim.ui.scene.overlay import Overlay, floor_of
from sim.ui.scene.world import World, true_box


def gravity_words(g: float, pull: str) -> str:
    return "Zero-g" if g < ZERO_G_BELOW else f"{g:g} g" + ("" if pull == "down" else f" {pull}")


def draw_features(overlay: Overlay, world: World, labels: bool) -> None:
    def outline(box: Box, colour: Colour, words: str, flat: bool = False) -> None:
        if flat:
            overlay.side(box, "down", _soft(colour), 1, dashed=True)
        else:
            overlay.box(box, _soft(colour), dashed=True)
        if labels:
            # On the lowest edge, halfway along the side that is nearest the eye.
            second, nearest = sorted(corners(box)[:4], key=lambda corner: overlay.camera.project(corner)[::-1])[2:]
            at = (nearest[0] + second[0]) / 2, (nearest[1] + second[1]) / 2, nearest[2]
            overlay.label(at, words, colour, below=0, minor=True)

    for field in world.fields():
        if not world.is_usual(field) and (box := _shown(overlay, world, field.box)):
            weightless = field.g < ZERO_G_BELOW
            outline(box, theme.ZERO_G if weightless else theme.GRAVITY, gravity_words(field.g, field.pull))
            if not weightless:
                _pull_arrow(overlay, field, box)
    for zone in world.zones():
        if zone.power != world.grid.power and (box := _shown(overlay, world, zone.box)):
            outline(box, theme.POWER[zone.power], f"{zone.power.title()} zone", flat=True)
    for platform in world.grid.platforms:
        _platform(overlay, world, platform, labels)
    for network in world.grid.networks:
        for node in network.nodes:
            if node.at[2] <= overlay.camera.level + 1 and world.is_known(node.at):
                online = world.is_online(node)
                if online and not node.pads:
                    _node_range(overlay, world, node)
                if labels:
                    overlay.keep_clear(floor_of(node.at))
                    words = f"Transmat {node.id} · {network.bandwidth.title() if online else 'offline'}"
                    below = 14 + overlay.camera.lens.unit * 0.6 / overlay.scale
                    overlay.label(floor_of(node.at), words, theme.NODE if online else theme.MUTED, below, minor=True)


def _soft(colour: Colour) -> Colour:
    return theme.mix(colour, theme.SPACE, 0.15)


def _shown(overlay: Overlay, world: World, box: Box) -> Box | None:
    """The part of a box that is under the cut and known."""
    if box.low[2] > overlay.camera.level:
        return None
    box = Box(box.low, (*box.high[:2], min(box.high[2], overlay.camera.level)))
    if world.known is None:
        return box
    if box not in world.known_parts:
        world.known_parts[box] = true_box(world.known[box.slices], box.low)
    return world.known_parts[box]


def _platform(overlay: Overlay, world: World, platform: Platform, labels: bool) -> None:
    """Its name, and its outline at z = 0 with a line down to it, without which its height cannot be read."""
    at, box = world.position(platform), world.platform_box(platform)
    if at is None or box is None or box.low[2] > overlay.camera.level:
        return
    if not world.within(world.known if world.seen is None else world.seen, box).all() and world.known is not None:
        return
    (x, y, z), (width, depth, _) = at, platform.voxels.shape
    below: list[Vector] = [(x + east, y + south, 0) for south in (0, depth) for east in (0, width)]
    nearest = max(below, key=lambda corner: overlay.camera.project(corner)[::-1])
    if z > 0 and not overlay.camera.plan:
        left, right = (pick(below, key=overlay.camera.project) for pick in (min, max))
        overlay.line([left, nearest, right], _soft(theme.PLATFORM), 1, dashed=True)
        for corner in (left, nearest, right):
            overlay.line([corner, (*corner[:2], z)], _soft(theme.PLATFORM), 1, dashed=True)
    if labels:
        overlay.label((*nearest[:2], z), platform.id, theme.PLATFORM, below=12, minor=True)


def _pull_arrow(overlay: Overlay, field: Field, box: Box) -> None:
    x, y, z = ((low + high + 1) / 2 for low, high in zip(box.low, box.high, strict=True))
    east, south, up = (step * 0.7 for step in SIDE_STEPS[SIDES.index(field.pull)])
    overlay.arrow((x - east, y - south, z - up), (x + east, y + south, z + up), theme.GRAVITY, 2.5)


def _node_range(overlay: Overlay, world: World, node: Node) -> None:
    reach = node.range // FEET_PER_CELL + 0.5
    x, y, z = floor_of(node.at)
    width, depth, _ = world.grid.size
    if world.state.diagonals == "exact":
        overlay.ring((x, y, z), reach, _soft(theme.NODE), 1, dashed=True)
        return
    slant = reach if world.state.diagonals == "equal" else reach * 2 / 3
    steps = [(reach, 0.0), (slant, slant), (0, reach), (-slant, slant)]
    steps += [(-east, -south) for east, south in steps] + steps[:1]
    points = [(min(max(x + east, 0), width), min(max(y + south, 0), depth), z) for east, south in steps]
    overlay.line(points, _soft(theme.NODE), 1, dashed=True)
