"""One viewer's picture of a game, and how it reads: fog of war, prose and narration plans."""

from .narration import NarrationPlan, SpeakerCue, UiEffect, build_narration_plan
from .perception import FILTER, Perception, Presented, present_all
from .scene import SceneDescription, describe_scene
from .view import Update, View

__all__ = [
    "FILTER",
    "NarrationPlan",
    "Perception",
    "Presented",
    "SceneDescription",
    "SpeakerCue",
    "UiEffect",
    "Update",
    "View",
    "build_narration_plan",
    "describe_scene",
    "present_all",
]
