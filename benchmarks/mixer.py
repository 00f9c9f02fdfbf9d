"""How much faster than real time the mixer renders 16 sounds at once. Fails below 100 times.

Run: python benchmarks/mixer.py
"""

import sys
import time

from ai_rpg_engine.audio_director.playback import Mixer
from ai_rpg_engine.soundpack_core.audio import SAMPLE_RATE

TARGET = 100
VOICES = 16
TURNS = 30
CALLBACK_FRAMES = 882
TURN_FRAMES = 25 * CALLBACK_FRAMES  # Half a second: shorter than the sting, so that every voice sounds throughout.
BEDS = ("ambient_rain", "ambient_drone", "ambient_white_noise")


def command(domain: str, action: str, name: str, **params: float) -> dict[str, object]:
    return {"domain": domain, "action": action, "resourceId": name, "priority": 50, "timing": 0, "params": params}


def turn(*, fading: bool) -> dict[str, object]:
    audio = [command("music", "play", "music_dread")]
    audio += [command("ambient", "start", bed) for bed in BEDS]
    audio += [command("music", "sting", "music_defeat_sting")] * (VOICES - len(audio))
    if fading:
        domains = ("sfx", "music", "ambient")
        audio += [command(domain, "duck", "__all__", duckLevel=0.2, fadeMs=5000, durationMs=5000) for domain in domains]
    return {"audio": audio}


def times_real_time(*, fading: bool) -> float:
    """The median turn. Loading is left out: it never happens on the audio thread."""
    spent = []
    for _ in range(TURNS):
        mixer = Mixer(notify=sys.exit)
        mixer.play(turn(fading=fading))
        started = time.process_time()
        for _ in range(TURN_FRAMES // CALLBACK_FRAMES):
            mixer.render(CALLBACK_FRAMES)
        spent.append(time.process_time() - started)
    return TURN_FRAMES / SAMPLE_RATE / sorted(spent)[TURNS // 2]


def main() -> int:
    results = {"steady": times_real_time(fading=False), "all fading": times_real_time(fading=True)}
    for scene, speed in results.items():
        print(f"{VOICES} voices, {scene}: {speed:.0f}x real time (target {TARGET}x)")
    return int(min(results.values()) < TARGET)


if __name__ == "__main__":
    sys.exit(main())
