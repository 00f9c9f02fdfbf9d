"""The full screen, driven by Textual's pilot and read from what it draws."""

import asyncio
import functools
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from terminal_players import (
    MAIN,
    NEW,
    TO_THE_KEY,
    at_the_mill,  # noqa: F401
    journals,
    mill,
    on_screen,
    play,
    summary,
    write_world,
)


def piloted(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), 120))

    return run


def lengthen_the_loft():
    world = mill()
    world["zones"][1]["description"] = " ".join(f"Sack number {n} is full." for n in range(1, 61))
    write_world(world)


@piloted
async def test_a_game_is_won_by_keys_mouse_and_typing():
    async with on_screen() as screen:
        assert "? Loft" in screen.text
        assert "Hoist" not in screen.text
        assert "I have locked myself out." in await screen.presses("down", "enter")
        assert "· Open the office" in await screen.presses("1", "enter")
        fight = await screen.clicks("Go to Loft")
        assert all(part in fight for part in ("@ Loft", "? Hoist", "! Rat", "%, 1 stamina"))
        assert "† Rat" in await screen.types(*TO_THE_KEY[1:])
        await screen.presses(*"yard", "enter")
        end = await screen.clicks("Go to Office")
        assert "The books balance at last." in end
        assert "The end: victory" in end
        assert "Quests done: The Key" in await screen.presses("enter")
        await screen.presses("escape")
        await screen.clicks(" 4 Quit")
        assert screen.app.return_code == 0
    assert summary()["ending"] == {"id": "indoors", "outcome": "victory"}


@piloted
async def test_a_defeat_is_undone_with_a_key_or_left_for_a_new_game():
    async with on_screen() as screen:
        assert "The end: defeat" in await screen.types("go race")
        assert "30/30" in await screen.presses("f5")
        assert "The end" not in screen.text
        await screen.types("go race")
        assert "round 0" in await screen.clicks("Begin a new game")
    assert len(journals()) == 2


@piloted
async def test_a_world_is_picked_and_a_hero_made():
    async with on_screen(None, seed=None, hero="ask") as screen:
        assert "What will you play?" in screen.text
        await screen.clicks("The Chapel Threshold")
        assert "What is your name?" in await screen.presses("down", "enter")
        await screen.types("[/")
        for _ in range(20):
            if "level 1" not in screen.text:
                await screen.presses("enter")
        assert "[/, level 1" in screen.text


@piloted
async def test_the_arrows_and_tab_point_and_the_pointed_action_is_explained():
    async with on_screen() as screen:
        menu = screen.app.menu
        await screen.presses("up")
        assert menu.entries[menu.pointed].label == "More..."
        await screen.presses("down", "tab")
        assert menu.pointed == menu.column_length < len(menu.entries)
        await screen.types(*TO_THE_KEY[:-1])
        await screen.presses("down")
        assert "Bent a little." in screen.rows[-3]


@piloted
async def test_enter_repeats_an_action_and_escape_leaves_a_fold():
    async with on_screen() as screen:
        await screen.clicks("Search the area")
        assert "round 3" in await screen.presses("enter", "enter")
        assert "Examine the Meal Chest" in await screen.clicks("Look at...")
        assert "Go to Loft" in await screen.presses("escape")


@piloted
async def test_a_long_turn_is_read_a_page_at_a_time_and_paging_takes_no_action():
    lengthen_the_loft()
    async with on_screen() as screen:
        pages = [await screen.types("go loft")]
        assert "> go loft" in screen.rows[1]
        while "Enter for more" in pages[-1]:
            pages.append(await screen.presses("enter"))
            assert len(pages) < 10, pages[-1]
        assert len(pages) > 2
        assert all(f" {n} " in "".join(pages) for n in range(1, 61))
        assert summary()["tick"] == 2
        assert "Enter for more" in await screen.presses("pageup")
        assert "round 1" in await screen.presses("pagedown")
        await screen.presses("enter")
        assert summary()["tick"] == 4


@piloted
async def test_whoever_points_at_an_action_need_not_read_on():
    lengthen_the_loft()
    async with on_screen() as screen:
        assert "Enter for more" in await screen.types("go loft")
        assert "> Guard" in await screen.presses("down", "enter")


@piloted
async def test_it_survives_any_size():
    async with on_screen() as screen:
        for size in ((200, 60), (40, 12), (3, 2), (59, 24)):
            await screen.pilot.resize_terminal(*size)
            await screen.types("look")
        assert "30/30 hp, round 0" in screen.text
        await screen.pilot.resize_terminal(80, 24)
        text = await screen.settled()
        assert all(part in text for part in ("Geese patrol the mud.", "@ Yard", "Go to Loft", "More..."))


@piloted
async def test_a_crowd_and_a_long_menu_fit_at_80_by_24():
    world = mill()
    world["entities"] += [{"id": f"hand-{n}", "name": f"Hand {n:02}", "zoneId": "yard"} for n in range(60)]
    write_world(world)
    async with on_screen() as screen:
        assert "more" in screen.text
        assert "@ Yard" in screen.text
        assert "Back" not in await screen.clicks("Talk to...")
        await screen.presses("up")
        await screen.sees("62 Back")


@piloted
async def test_names_that_look_like_markup_or_hold_controls_are_text():
    world = mill()
    world["playerTemplate"]["name"] = "[/"
    world["items"][2] |= {"name": "[bold]axe", "description": "[/] [@click=app.quit]x\\"}
    world["zones"][0]["name"] = "[red]\x1b[2J"
    world["entities"][0]["name"] = "$primary [/b]"
    write_world(world)
    async with on_screen(size=(120, 40)) as screen:
        assert "[/, level 1" in screen.rows[0]
        assert "[red]\\x1b[2J (safe)" in screen.rows[0]
        assert "@ [red]\\x1b[2J" in screen.text
        assert "Take the [bold]axe" in screen.text
        assert "[/] [@click=app.quit]x\\" in screen.rows[-3]
        assert screen.text.count("$primary [/b]") == 3
        assert "You take the [bold]axe." in await screen.presses("enter")
        assert "[@click=app.quit]x" in await screen.presses("f2")
        assert "\x1b" not in await screen.presses("escape", "f4")


@piloted
async def test_the_function_keys_open_pages():
    async with on_screen() as screen:
        for key, words in {
            "f1": "Commands",
            "f2": "You carry nothing.",
            "f3": "eating the flour",
            "f4": "vigor 6",
        }.items():
            assert words in await screen.presses(key)
            assert "Esc closes" not in await screen.presses("escape")


@piloted
async def test_a_blow_shakes_the_story_and_then_it_is_still():
    async with on_screen() as screen:
        story, seen = screen.app.story, set()
        add_class = story.add_class
        story.add_class = lambda *names: seen.update(names) or add_class(*names)
        await screen.types("go race")
        assert seen & {"flash", "shake", "fade-out"}
        screen.app.feel([{"type": "shake", "durationMs": 1}, {"type": "border-pulse", "durationMs": 1}])
        async with asyncio.timeout(30):
            while story.has_class("shake") or story.styles.border_top[0] != "round":
                await screen.pilot.pause(0.02)


@piloted
async def test_an_unfinished_game_is_offered_first():
    await asyncio.to_thread(play, NEW, "talk miller")
    async with on_screen(seed=None, hero="ask") as screen:
        assert "Continue  Mill, last played" in screen.text
        assert "Miller: I have locked myself out." in await screen.presses("enter")


@pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")
def test_in_a_real_terminal_it_fills_the_screen_and_gives_it_back():
    def tmux(*words):
        return subprocess.run(["tmux", "-u", "-f", os.devnull, "-S", "socket", *words], capture_output=True, text=True)

    def sees(words):
        deadline = time.monotonic() + 60
        while words not in (shown := tmux("capture-pane", "-p").stdout):
            assert time.monotonic() < deadline, shown
            time.sleep(0.05)

    tmux("new-session", "-d", "-x", "80", "-y", "24", f"'{sys.executable}' -c '{MAIN}' {NEW} 2>errors; read line")
    try:
        sees("@ Yard")
        tmux("send-keys", "go loft", "Enter")
        sees("! Rat")
        tmux("send-keys", "C-c")
        sees("ai-rpg-engine run --continue")
    finally:
        tmux("kill-session")
    assert summary()["heroes"][0]["zoneId"] == "loft"
    assert Path("errors").read_text() == ""


@piloted
async def test_an_edit_to_the_world_appears_on_the_screen():
    async with on_screen(reload=True) as screen:
        write_world(Path("mill.json").read_text().replace("Mill Race", "Weir"))
        await screen.sees("Go to Weir")
        write_world("{")
        await screen.sees("That edit does not load")
        assert "You take the Sack." in await screen.types("take sack")
