"""The theme as it looks to people who lack red or green cones."""

from itertools import combinations

import numpy as np
import pytest

from sim.ui import theme

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
EYES = {
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
}
TO_XYZ = np.array([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]])  # over white's
PLAINLY_DIFFERENT = 20  # in CIELAB

pytestmark = pytest.mark.parametrize("eye", EYES)


def lab(colour, eye):
    linear = ((np.array(colour) / 255 + 0.055) / 1.055) ** 2.4
    x, y, z = np.cbrt(TO_XYZ @ np.clip(EYES[eye] @ linear, 0, 1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def apart(one, other, eye):
    return np.linalg.norm(lab(one, eye) - lab(other, eye))


def test_teams_differ(eye):
    assert min(apart(*pair, eye) for pair in combinations(theme.TEAMS, 2)) > PLAINLY_DIFFERENT


def test_the_two_bands_of_reach_differ(eye):
    near, far = (theme.mix(theme.FLOOR, colour, 0.3) for colour in (theme.ACCENT, theme.WARNING))
    assert apart(near, far, eye) > PLAINLY_DIFFERENT


def test_hotter_is_lighter(eye):
    assert (np.diff([lab(colour, eye)[0] for colour in theme.HEAT]) > 0).all()
