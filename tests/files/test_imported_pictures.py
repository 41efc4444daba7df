import base64
import io
import json

import numpy as np
import pytest
from PIL import Image

from sim.files.importers.maps import import_map


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_is_kept_as_it_is_only_if_it_is_whole(tmp_path, kind):
    def imported(picture):
        keys = {"resolution": {"map_size": {"x": 4, "y": 4}}, "image": base64.b64encode(picture).decode()}
        (tmp_path / "map.uvtt").write_text(json.dumps(keys))
        return import_map([tmp_path / "map.uvtt"])

    stream = io.BytesIO()
    Image.fromarray(np.random.default_rng(0).integers(0, 256, (64, 64, 3), np.uint8)).save(stream, kind)
    whole = stream.getvalue()
    assert [each.data for each in imported(whole).grid.pictures] == [whole]
    cut = imported(whole[: len(whole) // 2])
    assert cut.grid.pictures == () and "not a whole" in cut.left_out[0]
