"""The Godot kit, in real Godot. The scenes in godot_scenes/ do the playing and report what they saw."""

import hashlib
import json
import os
import shutil
import socket
import subprocess
import sys
import time
import wave
from contextlib import contextmanager
from pathlib import Path

import pytest

from ai_rpg_engine.sidecar.godot import ADDON, KitError, install_kit

HERE = Path(__file__).parent
ENGINE = shutil.which("ai-rpg-engine", path=Path(sys.executable).parent)
CORE_VECTORS = HERE.parent.parent / "core/tests/vectors"
# A Godot string cannot hold these, so they never reach the kit. The sidecar keeps them out of state.
BEYOND_GODOT = {"nul", "lone_high_surrogate", "lone_low_surrogate"}


def run_command(*arguments):
    return subprocess.run([ENGINE, "godot-kit", *arguments], capture_output=True, encoding="utf-8")


class Godot:
    def __init__(self, program, project):
        self.program, self.project = program, project

    @contextmanager
    def playing(self, scene, given, flags=()):
        (self.project / "given.json").write_text(json.dumps(given))
        (self.project / "seen.json").unlink(missing_ok=True)
        environment = os.environ | {
            "GIVEN": str(self.project / "given.json"),
            "SEEN": str(self.project / "seen.json"),
            "AI_RPG_ENGINE": ENGINE,
            **dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"), str(self.project.parent)),
        }
        command = [self.program, "--headless", "--path", self.project, "-s", f"scenes/{scene}.gd", "--", *flags]
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        ) as process:
            try:
                yield process
                said = process.communicate(timeout=60)[0]
            except subprocess.TimeoutExpired:
                process.kill()
                pytest.fail(f"Godot did not finish:\n{process.communicate()[0]}")
            finally:
                process.kill()
        assert "SCRIPT ERROR" not in said, said

    def seen(self):
        return json.loads((self.project / "seen.json").read_text("utf-8"))

    def play(self, scene, flags=(), **given):
        with self.playing(scene, given, flags):
            pass
        return self.seen()


@pytest.fixture(scope="module")
def godot(tmp_path_factory):
    program = os.environ.get("GODOT") or shutil.which("godot")
    if not program:
        pytest.skip("needs Godot 4.6, as `godot` on PATH or named in GODOT")
    project = tmp_path_factory.mktemp("godot") / "Zoë's game"
    assert run_command(project, "--example").returncode == 0
    shutil.copytree(HERE / "godot_scenes", project / "scenes")
    return Godot(program, project)


@pytest.fixture
def salt_road(shared):
    pack = shared / "packs/salt-road"
    files = ["--content", str(pack / "content-pack.json"), "--manifest", str(pack / "manifest.stage.json")]
    return ["--seed", "71", *files, "--start", "counting-house", "--shock", "dockward:stability:-25@2"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def test_the_kit_agrees_with_the_vectors(godot):
    hashes = json.loads((CORE_VECTORS / "wire-hashes.json").read_text())["cases"]
    hashes = [case for case in hashes if case["id"] not in BEYOND_GODOT]
    diffs = json.loads((CORE_VECTORS / "wire-patches.json").read_text())
    streams = json.loads((HERE.parents[1] / "sidecar/tests/vectors/wire-framing.json").read_text())["cases"]
    message = {"id": 1.0, "count": 2.0, "share": 0.1 + 0.2, "name": 'Zoë 测试 🐉\x01\x1b\v"\\v'}

    seen = godot.play(
        "vectors",
        hashes=[case["input_json"] for case in hashes],
        patches=diffs["diff"] + diffs["apply"],
        streams=[case["stream"] for case in streams],
        message=message,
    )

    for version in ("v1", "v2"):
        for case, got in zip(hashes, seen[version], strict=True):
            wanted = case[version]
            assert got.get("text") == wanted.get("canonical_text"), (version, case["id"])
            assert got.get("hash") == wanted.get("canonicalHash"), (version, case["id"])
            assert got.get("error", {}).get("code") == wanted.get("error"), (version, case["id"])
    for case, got in zip(diffs["diff"] + diffs["apply"], seen["patched"], strict=True):
        assert got == json.loads(json.dumps(case["after"]), parse_float=lambda text: round(float(text), 6)), case["id"]
    assert seen["framed"] == [[case["out"]] * 3 for case in streams]
    header, body = seen["frame"].split("\r\n\r\n")
    assert header == f"Content-Length: {len(body.encode())}"
    assert body.startswith('{"id":1,"count":2,')
    assert json.loads(body) == message


def assert_a_sound_journey(seen):
    assert seen["errors"] == []
    for digest in (1, 2):
        saw = seen[f"v{digest}"]
        assert saw["digest"] == digest
        assert saw["stale_in_play"] == []
        assert saw["loaded"] == saw["start"]
        assert [report["kind"] for report in saw["stale"]] == ["canonical"]
        assert saw["recovered"]
        to_writer, to_observer = saw["felt"]
        assert to_writer == to_observer
        # One for the snapshot, one for each move and round, and one for the round after the load.
        assert len(to_writer) == saw["tick"] + 2
    with pytest.raises(ProcessLookupError):
        os.kill(seen["pid"], 0)


@pytest.mark.parametrize("fog", [False, True])
def test_godot_launches_the_chapel_plays_ten_turns_and_leaves_no_process(godot, fog):
    route = ["chapel-alcove", "chapel-entrance", "chapel-nave", "chapel-entrance"] * 2 + ["chapel-nave", "vestry-door"]

    # A seed that no double can hold, and which must come through the mirror, the save and the load.
    seen = godot.play("journey", arguments=["--seed", str(2**53 + 1)], route=route, fog=fog)

    assert_a_sound_journey(seen)
    assert seen["v1"]["route"] == seen["v2"]["route"] == route
    seed = seen["v2"]["loaded"]["meta"].get("seed")
    assert seed is None if fog else int(seed, 16) == 2**53 + 1


def test_godot_plays_salt_road_and_is_kept_out_of_the_warehouse(godot, salt_road):
    route = ["weighing-floor", "bonded-warehouse", "long-quay", "crooked-stair"]

    seen = godot.play("journey", arguments=salt_road, route=route)

    assert_a_sound_journey(seen)
    assert seen["v2"]["route"] == ["weighing-floor", "weighing-floor", "long-quay", "crooked-stair"]


@pytest.mark.parametrize("flag", ["--listen", "--websocket"])
def test_a_move_submitted_before_the_sidecar_starts_is_delivered_once(godot, flag):
    port = free_port()
    verb = "yo\x01del\x1b[2J\v"
    address = {"port": port} if flag == "--listen" else {"url": f"ws://127.0.0.1:{port}"}

    with godot.playing("early", {**address, "verb": verb, "token": "open sesame"}) as game:
        assert "submitted\n" in game.stdout
        command = [ENGINE, "sidecar", "chapel-threshold", flag, str(port), "--token", "open sesame"]
        log = subprocess.run(command, capture_output=True, timeout=60, check=True).stderr

    seen = godot.seen()
    assert seen["move"]["result"]["tick"] == 1
    assert [event["payload"]["zoneId"] for event in seen["moves"]["result"]["events"]].count("chapel-nave") == 1
    assert seen["odd_name"]["result"]["events"][0]["payload"]["verb"] == verb
    assert b"\x1b" not in log
    assert seen["rounds"]["result"]["tick"] == seen["preview"]["result"]["tick"] == 4
    assert seen["late"]["error"]["code"] == -32004
    assert seen["stale"] == []


def test_the_sidecar_ends_when_its_game_is_killed(godot):
    port = godot.play("killed")["port"]

    for _ in range(200):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)):
                return
        time.sleep(0.05)
    pytest.fail("The sidecar is still listening.")


def test_every_failure_ends_in_a_signal_that_says_why(godot):
    seen = godot.play("troubles", closed_port=free_port())

    assert seen["unanswered"]["error"] == {"code": -32603, "message": "initialize had no reply within 50 ms."}
    assert "$.params.parameters.at" in seen["unsendable"]["error"]["message"]
    assert "No sidecar answered at 127.0.0.1" in seen["unreachable"]["error"]["message"]
    assert [code for code, _ in seen["errors"]] == [-32603, -32602, -32004]
    assert "SIDECAR_INVALID_SEED" in seen["bad_flag"]
    assert "Could not run no such; program" in seen["no_program"]


def test_old_ticks_are_dropped_and_a_load_replaces_the_whole_mirror(godot):
    def update(seq, tick, state, **more):
        text = json.dumps(state, sort_keys=True, separators=(",", ":"))
        delta = [{"op": "set", "path": [key], "value": value} for key, value in state.items()]
        digest = {"canonicalHash": hashlib.sha256(text.encode()).hexdigest()[:32]}
        return {"snapshotSeq": seq, "tick": tick, "hash": text, "delta": delta, **(more or digest)}

    def tick(*arguments, **more):
        return {"method": "sim/tick", "params": update(*arguments, **more)}

    seen = godot.play(
        "recorded",
        messages=[
            {"id": 1, "result": {"capabilities": {"canonicalHashes": True}}},
            tick(0, 1, {"early": 1}),
            {"id": 2, "result": update(2, 5, {"gone": 1})},
            tick(1, 6, {"old": 1}),
            tick(3, 2, {"hp": 7}),
            tick(3, 1, {"hp": 8}, events=[]),
            tick(3, 3, {"hp": 9}),
        ],
    )

    assert seen["ticks"] == [2, 1, 3]
    assert [(report["kind"], report["tick"]) for report in seen["stale"]] == [("rewind", 1)]
    assert seen["mirror"] == {"hp": 8}
    assert not seen["has_baseline"]


def test_felt_is_played_with_its_timing_fades_ducks_and_stings(godot):
    def sound(domain, action, name, timing=0, priority=50, **params):
        return {
            "domain": domain,
            "action": action,
            "resourceId": name,
            "priority": priority,
            "timing": timing,
            "params": params,
        }

    (godot.project / "sounds").mkdir()
    with wave.open(str(godot.project / "sounds/bell.wav"), "wb") as bell:
        bell.setparams((1, 2, 8000, 0, "NONE", ""))
        bell.writeframes(b"\x00\x10\x00\xf0" * 4000)
    loops = {
        "audio": [
            sound("music", "play", "music_dread", fadeMs=1000),
            sound("ambient", "start", "ambient_rain", volume=0.4, fadeMs=1000),
        ]
    }
    blow = {
        "audio": [
            sound("voice", "play", "voice.pilgrim", priority=100, text="Look out."),
            sound("music", "duck", "__all__", priority=100, duckLevel=0.4, durationMs=800),
            sound("sfx", "play", "bell", 200, intensity=0.7),
            sound("sfx", "play", "no_such_sound", 200),
            sound("ambient", "duck", "__all__", 200, duckLevel=0.5, fadeMs=100, durationMs=600),
        ],
        "speaker": {"text": "Look out."},
        "uiEffects": [{"type": "flash", "durationMs": 250}],
    }
    victory = {
        "audio": [
            sound("music", "sting", "music_victory_sting"),
            sound("music", "stop", "music_dread", fadeMs=400),
            sound("music", "play", "music_calm", fadeMs=400),
        ]
    }

    seen = godot.play("sounds", steps=[loops, 500, loops, 500, blow, 199, 101, 550, 9000, victory, 200, 9000])

    steady = {"music_dread": 0.6, "ambient_rain": 0.4}
    assert seen["levels"] == [
        pytest.approx(levels, abs=0.001)
        for levels in (
            {"music_dread": 0.3, "ambient_rain": 0.2},
            steady,
            steady,
            {**steady, "ambient_rain": 0.2, "bell": 0.7},
            {**steady, "ambient_rain": 0.3, "bell": 0.7},
            steady,
            {**steady, "music_dread": 0.3, "music_calm": 0.3, "music_victory_sting": 1},
            {"ambient_rain": 0.4, "music_calm": 0.6},
        )
    ]
    assert seen["lines"] == [{"text": "Look out.", "voiceId": "voice.pilgrim"}]
    assert seen["effects"] == blow["uiEffects"]
    assert seen["silenced"] == {}


def test_the_example_host_walks_moves_and_shows_a_refusal(godot, salt_road):
    clicks = ["counting-house", "weighing-floor", "bonded-warehouse"]

    seen = godot.play("example", ["chapel-threshold", *salt_road], clicks=clicks, buttons=["Look around", "Wait"])

    walked, moved, refused = seen["steps"]
    assert (walked["tick"], walked["at"], walked["plaque"]) == (0, [1, -1], "The Counting House")
    assert (moved["tick"], moved["plaque"], moved["toast"]) == (2, "The Weighing Floor", "")
    assert sorted(moved["doors"]) == ["The Bonded Warehouse", "The Counting House", "The Long Quay"]
    assert (refused["tick"], refused["plaque"], refused["at"]) == (3, "The Weighing Floor", moved["at"])
    assert refused["toast"].endswith('Seal, or nothing."')
    assert refused["faces_door"]
    assert any(name.startswith("music_") for name in seen["sounds"])
    assert seen["story"]
    assert seen["bodies"] == 0
    # Looking is free, and waiting is followed by a round.
    assert seen["ticks_after_buttons"] == [4, 6]


def test_the_example_host_finds_paths_from_the_folder_that_they_were_typed_in(godot, tmp_path, monkeypatch):
    (tmp_path / "tower.yaml").write_text("zones: [{id: yard, name: Bell Yard}]")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PWD", str(tmp_path))

    seen = godot.play("example", ["tower.yaml", "--journal", "game.journal"], clicks=["yard"], buttons=[])

    assert seen["steps"][0]["plaque"] == "Bell Yard"
    assert (tmp_path / "game.journal").is_file()


def test_the_example_host_draws_the_raw_state_when_no_capability_is_echoed(godot):
    state = {
        "meta": {"gameId": "mill"},
        "playerId": "hero",
        "zones": {
            "yard": {"id": "yard", "name": "[b]Yard", "neighbors": ["weir"]},
            "weir": {"id": "weir", "name": "Weir"},
        },
        "entities": {
            "hero": {"id": "hero", "name": "Hero", "zoneId": "yard"},
            "rat": {"id": "rat", "name": "Rat", "type": "enemy", "zoneId": "yard"},
            "eel": {"id": "eel", "name": "Eel", "type": "enemy", "zoneId": "weir"},
        },
    }
    snapshot = {"tick": 0, "hash": "a", "snapshotSeq": 1, "delta": [{"op": "set", "path": [], "value": state}]}
    messages = [{"id": 1, "result": {"capabilities": {}}}, {"id": 2, "result": snapshot}]

    seen = godot.play("plain_example", [f"--attach=127.0.0.1:{free_port()}"], messages=messages)

    assert seen == {"plaque": "[b]Yard", "doors": ["weir"], "foes": ["rat"], "busy": False}


def test_the_first_host_in_the_manual_runs(godot):
    manual = (HERE.parents[2] / "docs/godot.md").read_text("utf-8")
    (godot.project / "first.gd").write_text(manual.split("```gdscript\n")[1].split("```")[0], "utf-8")
    # What the editor notes on opening a project, without the wait.
    classes = {"SidecarAttachClient": "sidecar_client", "SidecarLauncher": "launcher", "FeltPlayer": "felt_player"}
    with (godot.project / "first.gd").open("a") as script:
        script.writelines(f'const {name} := preload("{ADDON}/{file}.gd")\n' for name, file in classes.items())

    assert godot.play("manual") == {"zone": "chapel-nave"}


@pytest.fixture
def project(tmp_path):
    (tmp_path / "project.godot").write_text("config_version=5\n")
    return tmp_path


def test_the_command_installs_the_addon_with_sound_and_leaves_the_project_file_alone(project):
    result = run_command(project, "--example", "--force")

    assert result.returncode == 0
    assert (project / ADDON / "sounds/music_calm.wav").read_bytes().startswith(b"RIFF")
    assert (project / "project.godot").read_text() == "config_version=5\n"
    assert "ai_rpg_example/host.tscn" in result.stdout


def test_an_edited_file_is_kept_unless_forced(project):
    install_kit(project)
    client, framing = project / ADDON / "sidecar_client.gd", project / ADDON / "framing.gd"
    client.write_text("# mine")
    framing.unlink()

    refused = run_command(project)

    assert refused.returncode == 1
    assert "sidecar_client.gd. Move your work elsewhere, or add --force" in refused.stderr
    assert (client.read_text(), framing.exists()) == ("# mine", False)

    assert install_kit(project, force=True).written == [f"{ADDON}/framing.gd", f"{ADDON}/sidecar_client.gd"]


def test_a_newer_kit_replaces_what_nobody_edited(project):
    install_kit(project, sounds={"bell.wav": b"old"})
    framing = project / ADDON / "framing.gd"
    framing.write_bytes(framing.read_bytes().replace(b"\n", b"\r\n"))

    assert install_kit(project, sounds={"bell.wav": b"new"}).written == [f"{ADDON}/sounds/bell.wav"]


def test_a_folder_that_is_no_project_is_refused(tmp_path):
    with pytest.raises(KitError, match="--example"):
        install_kit(tmp_path / "typo")
    assert not (tmp_path / "typo").exists()

    (tmp_path / "notes").write_text("")
    with pytest.raises(KitError, match="Cannot install at"):
        install_kit(tmp_path / "notes", example=True)
