"""A calibrated practice campfire for each test. Calibrating is slow, so it is done once and copied."""

import copy
import random

import cv2
import pytest

from companion.practice.campfire.table import CampfireTable, write_scene
from companion.practice.campfire.video import CampfireStage
from vision.campfire.reader import CampfireReader


@pytest.fixture(scope="session")
def fire_scene(tmp_path_factory):
    cv2.setNumThreads(1)
    folder = tmp_path_factory.mktemp("campfire")
    write_scene(folder)
    return folder


@pytest.fixture(scope="session")
def calibrated(fire_scene):
    return CampfireReader.from_scene(fire_scene)


@pytest.fixture
def reader(calibrated):
    return copy.deepcopy(calibrated)


@pytest.fixture
def table():
    return CampfireTable(seed=4)


@pytest.fixture
def stage(table):
    return CampfireStage(table, random.Random(4))
