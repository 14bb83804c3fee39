"""A run as a GIF, decoded again and compared with still pictures of the same steps."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageSequence
from PySide6.QtCore import QSize

from thetalab import InputError
from thetalab.geometry import pace
from thetalab.model.scene import SPEEDS
from thetalab_gui.export import gif, pictures
from thetalab_gui.export.animation import Animation, timetable
from thetalab_gui.export.offscreen import PictureRequest


def decoded(chunks):
    with Image.open(io.BytesIO(b"".join(chunks))) as image:
        assert image.info["loop"] == 0
        return [
            (np.array(frame.convert("RGB"), int), frame.info["duration"])
            for frame in ImageSequence.Iterator(image)
        ]


def test_each_frame_is_the_picture_of_its_step(scene):
    shot = PictureRequest(scene, size=QSize(1280, 720))
    animation = Animation(shot)
    frames = decoded(animation.encoded(animation.stills()))
    assert [duration for _, duration in frames] == list(timetable(scene).values())
    for step in (0, 1, 12):
        still = pictures.png(replace(shot, scene=replace(scene, step=step)))
        wanted, found = np.array(Image.open(io.BytesIO(still)).convert("RGB"), int), frames[step][0]
        assert (np.abs(wanted - found).max(axis=2) > 60).mean() < 0.001
        assert found[0, 0].tolist() == [255, 255, 255]


def test_the_first_steps_are_slow_and_the_last_is_held(scene):
    shown = timetable(replace(scene, step=100_000))
    assert list(shown)[:6] == [0, 1, 2, 3, 4, 5] and list(shown)[-1] == 100_000
    assert shown[1] == pytest.approx(1000 / pace.SLOW_RATE, abs=50)
    assert shown[100_000] >= 2000


@pytest.mark.parametrize("speed", SPEEDS)
def test_a_long_run_lasts_as_long_as_play_in_a_bounded_number_of_frames(scene, speed):
    *delays, _ = timetable(replace(scene, step=100_000, speed=speed)).values()
    assert sum(delays) / 1000 == pytest.approx(pace.RUN_SECONDS / speed, rel=0.05)
    assert len(delays) < 165 and all(delay % 10 == 0 for delay in delays)


def test_a_run_with_no_steps_is_refused(scene):
    with pytest.raises(InputError, match="nothing to animate"):
        Animation(PictureRequest(replace(scene, step=0)))


def test_unchanged_frames_and_unforeseen_colours_survive():
    first = np.full((20, 30), 0xFFFFFF, np.uint32)
    second = first.copy()
    second[5:9, 20:] = 0xF00505
    stills = [gif.Still(pixels, 100) for pixels in (first, first, second, first)]
    frames = [pixels for pixels, _ in decoded(gif.encoded(stills, gif.Palette([first], [0xFF0000])))]
    assert [int((each == (255, 0, 0)).all(axis=2).sum()) for each in frames] == [0, 0, 40, 0]
    assert frames[2][5, 20].tolist() == [255, 0, 0]


def test_too_large_a_gif_is_refused_before_anything_is_painted(scene):
    assert len(Animation(PictureRequest(scene, size=QSize(2160, 3840)))) > 12
    for size in (QSize(3841, 2160), QSize(8000, 8000)):
        with pytest.raises(InputError, match="such as 3840x2160"):
            Animation(PictureRequest(scene, size=size))
