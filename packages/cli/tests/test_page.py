"""The browser page, in Chromium, against `ai-rpg-engine serve`."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not on PATH.")
expect.set_options(timeout=30_000)

COMMAND = [sys.executable, "-c", "from ai_rpg_engine.cli import main; main()", "serve"]
QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"
PHONE = {"viewport": {"width": 360, "height": 680}, "is_mobile": True, "has_touch": True}
HOSTILE = "<img src=x onerror=alert(1)>&amp;<b>\"'"
WATCH_SOUND = """
window.sources = [];
const { start, stop } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (...when) { sources.push(this); start.apply(this, when); };
AudioBufferSourceNode.prototype.stop = function (...when) { this.stopped = true; stop.apply(this, when); };
window.levels = [];
const { linearRampToValueAtTime: ramp } = AudioParam.prototype;
AudioParam.prototype.linearRampToValueAtTime = function (level, at) { levels.push(level); ramp.call(this, level, at); };
window.looping = () => sources.filter((one) => one.loop && !one.stopped && one.context.state === "running").length;
"""
WELL = """
meta: {id: well, name: The Well}
start: yard
zones: [{id: yard, name: The Yard, neighbors: [well]}, {id: well, name: The Well, neighbors: [yard]}]
endings: [{id: down, outcome: victory, when: {in-zone: well}, text: You find the water.}]
"""
TALLY = """
meta = {"name": "Tally", "minPlayers": 1, "maxPlayers": 2,
        "seats": [{"id": "n", "label": "North"}, {"id": "s", "label": "South"}],
        "variants": [{"id": "low", "label": "Low"}, {"id": "high", "label": "High"}]}

def setup(ctx):
    return {"total": 100 if ctx.options["variant"] == "high" else 0}

def add(state, ctx, amount):
    state["total"] += amount
    ctx.effect("toast", text=f"<i>{amount}</i> more")

moves = {"add": add}

def actions(state, player_id):
    return [{"name": "add", "args": {"amount": amount}} for amount in range(1, 40)]

def view(state, player_id):
    return {"type": "tally", "runningTotal": state["total"]}
"""


@contextmanager
def serving(folder, *words):
    command = [*COMMAND, *words, "--port", "0", "--database", folder / "rooms.db"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(found[0] for line in server.stdout if (found := re.search(r"http://[\d.:]+/?", line)))
        finally:
            server.kill()


@pytest.fixture(scope="module")
def serve(tmp_path_factory):
    with ExitStack() as servers:
        yield cache(lambda *words: servers.enter_context(serving(tmp_path_factory.mktemp("data"), *words)))


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET.split())


class Visitor:
    """A person at a browser of their own."""

    def __init__(self, page):
        self.page, self.frames, self.faults = page, [], []
        page.on("websocket", lambda wire: wire.on("framereceived", lambda frame: self.frames.append(frame)))
        page.on("pageerror", lambda error: self.faults.append(error))
        # Chromium logs each breach of the Content-Security-Policy, and each missing file, as an error.
        page.on("console", lambda line: line.type == "error" and self.faults.append(line.text))

    def settles(self):
        """The page takes no move until the last is answered."""
        expect(self.page.locator("#actions.busy")).to_have_count(0)

    def press(self, label):
        self.settles()
        self.page.get_by_role("button", name=label).first.click()

    def sit(self, link, name, button):
        self.page.goto(link)
        self.page.get_by_label("Your name").fill(name)
        self.press(button)
        self.sees("#seats", name)

    def hosts(self, address, name):
        self.sit(address, name, "Make a room")
        return self.page.get_by_label("Room link").input_value()

    def joins(self, link, name):
        self.sit(link, name, "Take a seat")

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def until(self, condition):
        self.page.wait_for_function(f"() => {condition}")

    def tabs_to(self, selector):
        target = self.page.locator(selector)
        expect(target).to_be_visible()
        for _ in range(30):
            if target.evaluate("(one) => one === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {selector}.")

    def received(self, event):
        packets = (json.loads(frame[frame.index("[") :]) for frame in self.frames if frame.startswith("42"))
        return [payload for name, payload in packets if name == event]


@pytest.fixture
def visit(browser):
    visitors = []

    def arrive(**device):
        visitors.append(Visitor(browser.new_context(**device).new_page()))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


def test_two_heroes_split_up_learn_nothing_of_each_other_and_keep_their_seats(serve, visit):
    mira, oren, watcher = visit(), visit(**PHONE), visit()
    link = mira.hosts(serve("chapel-threshold"), "Mira")
    oren.joins(link, "Oren")
    watcher.page.goto(link)
    mira.press("Start")

    mira.press("Go to the Nave")
    mira.sees(".turn", "Waiting for Oren")
    oren.press("Go to the Saint's Alcove")
    for visitor in (mira, oren):
        visitor.sees(".turn", "Round 2")
        visitor.sees("#party", "Out of sight")
    mira.sees("#map [aria-current]", "The Nave")
    oren.sees("#scene h2", "The Saint's Alcove")
    mira.press("Search the area")
    mira.sees(".turn", "Waiting for Oren")

    oren.page.reload()
    oren.sees("#scene h2", "The Saint's Alcove")
    oren.press("Search the area")
    for visitor in (mira, oren, watcher):
        visitor.sees(".turn", "Round 3")
    watcher.sees(".turn", "You are watching")
    assert len({hello["playerId"] for hello in oren.received("hello")}) == 1

    for one, other in ((mira, oren), (oren, mira)):
        scene = one.received("session")[-1]["view"]["scene"]
        secrets = [thing["id"] for part in ("people", "features", "floor") for thing in scene[part]]
        secrets += [scene["zone"]["description"][:30], one.received("hello")[0]["playerId"]]
        assert len(secrets) > 2
        for secret in secrets:
            assert secret in "".join(one.frames)
            assert secret not in "".join(other.frames + watcher.frames)
    assert oren.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_a_name_that_looks_like_markup_stays_text(serve, visit):
    mira, other = visit(), visit()
    other.joins(mira.hosts(serve("chapel-threshold"), "Mira"), HOSTILE)
    mira.sees("#seats", HOSTILE)
    mira.press("Start")
    mira.press("Wait")

    for place in (".turn", "#party", "#log", "#actions"):
        mira.sees(place, HOSTILE)
    expect(mira.page.locator("img")).to_have_count(0)


def test_sound_is_fetched_and_started_and_can_be_muted(serve, visit):
    mira = visit()
    mira.page.add_init_script(WATCH_SOUND)
    mira.hosts(serve("chapel-threshold"), "Mira")
    with mira.page.expect_response(re.compile(r"/sounds/music_\w+\.wav")) as music:
        mira.press("Start")
    assert music.value.ok
    mira.until("looping() === 2 && levels.includes(0.6) && levels.includes(0.3)")

    mira.press("Go to the Nave")
    mira.until("sources.some((one) => !one.loop && one.buffer.getChannelData(0).some((level) => level > 0.01))")
    # Only the end of a duck brings a level up to 1.
    mira.until("looping() === 2 && levels.includes(1)")

    mira.press("Sound on")
    mira.until("looping() === 0")
    mira.page.reload()
    mira.sees("#scene h2", "The Nave")
    mira.press("Sound off")
    mira.until("looping() === 2")


def test_a_conversation_a_purchase_and_the_map(serve, visit):
    mira = visit()
    mira.hosts(serve("chapel-threshold"), "Mira")
    mira.press("Start")
    expect(mira.page.get_by_role("timer")).to_have_text(re.compile(r"[12]:\d\d"))
    mira.sees("#quests", "The Bell")

    mira.page.locator("summary", has_text="Trade").click()
    mira.press(re.compile(r"Buy the Healing Draught.* \d+ coin"))
    mira.sees("#pack", "Healing Draught")

    mira.press("Talk to the Pilgrim")
    mira.sees(".speech", "The Pilgrim")
    mira.settles()
    reply = mira.page.locator("#actions .label").first.inner_text()
    mira.page.keyboard.press("1")
    mira.sees("#log .reply", reply)

    expect(mira.page.locator("#map")).not_to_contain_text("Vestry")
    mira.settles()
    mira.page.locator("#map").get_by_role("button", name="The Nave").click()
    mira.sees("#map", "Vestry")


def test_a_move_whose_answer_is_lost_is_sent_again_and_applies_once(serve, visit):
    mira, sent = visit(), []

    def lose_the_first_answer(wire):
        server = wire.connect_to_server()

        def up(frame):
            if '["move"' in frame:
                sent.append(frame[frame.index("[") :])
            server.send(frame)

        def down(frame):
            if len(sent) == 1 and frame.startswith("43"):
                wire.close()
            else:
                wire.send(frame)

        wire.on_message(up)
        server.on_message(down)

    mira.page.route_web_socket("**/socket.io/**", lose_the_first_answer)
    mira.hosts(serve("chapel-threshold"), "Mira")
    mira.press("Start")
    mira.press("Search the area")
    mira.settles()

    assert len(sent) == 2
    assert sent[0] == sent[1]
    mira.sees(".turn", "Round 2")


def test_a_world_keeps_the_servers_timer_shows_its_ending_and_is_played_again(serve, visit, tmp_path):
    (tmp_path / "well.yaml").write_text(WELL)
    mira = visit(**PHONE)
    mira.hosts(serve(tmp_path / "well.yaml", "--turn-seconds", "2700"), "Mira")
    mira.press("Start")
    expect(mira.page.get_by_role("timer")).to_have_text(re.compile(r"4\d:\d\d"))
    mira.press("Go to the Well")
    mira.sees("#ending", "VictoryYou find the water.")

    mira.press("Play again")
    mira.press("Start")
    mira.sees("#scene h2", "The Yard")
    expect(mira.page.locator("#log")).not_to_contain_text("water")


def test_a_board_game_is_played_to_its_end_by_keyboard(serve, visit):
    mira, oren = visit(), visit()
    link = serve("tic-tac-toe")
    for visitor, name in ((mira, "Mira"), (oren, "Oren")):
        visitor.page.goto(link)
        visitor.tabs_to("[name=name]")
        visitor.page.keyboard.type(f"{name}\n")
        visitor.sees("#seats", name)
        link = visitor.page.url
    mira.tabs_to("button:text('Start'):enabled")
    mira.page.keyboard.press("Enter")
    for visitor in (mira, oren):
        visitor.tabs_to(".cell:first-child")

    for visitor, arrows in ((mira, ""), (oren, "Right"), (mira, "Down Right"), (oren, "Right"), (mira, "Down Right")):
        visitor.sees(".turn", "Your turn")
        for arrow in arrows.split():
            visitor.page.keyboard.press(f"Arrow{arrow}")
        visitor.page.keyboard.press("Enter")

    mira.sees("#ending", "You win")
    oren.sees("#ending", "Mira wins")
    expect(oren.page.locator("#ending")).to_be_focused()
    marks = [oren.page.get_by_label(f"row {at}, column {at}, X").bounding_box() for at in (1, 2, 3)]
    assert marks[0]["x"] < marks[1]["x"] < marks[2]["x"]
    assert marks[0]["y"] < marks[1]["y"] < marks[2]["y"]


def test_a_bot_fills_a_seat_and_plays(serve, visit):
    mira = visit()
    mira.hosts(serve("tic-tac-toe"), "Mira")
    expect(mira.page.get_by_role("button", name="Start")).to_be_disabled()
    mira.press("Add a bot")
    mira.page.get_by_label("Bot pace").select_option("fast")
    mira.press("Start")
    mira.press("centre")
    mira.sees("#log", "Bot 1 takes")


def test_a_card_is_played_from_the_hand_and_stays_sealed(serve, visit):
    mira, oren = visit(**PHONE), visit()
    oren.joins(mira.hosts(serve("sealed-bids"), "Mira"), "Oren")
    mira.press("Start")
    mira.page.locator(".felt").get_by_role("button", name="Bid 3").tap()
    expect(mira.page.get_by_role("img", name="card 3 Mira")).to_be_visible()
    expect(oren.page.get_by_role("img", name="face-down card Mira")).to_be_visible()


def test_a_game_with_seats_variants_and_a_view_of_its_own(serve, visit, tmp_path):
    (tmp_path / "tally.py").write_text(TALLY)
    mira = visit()
    mira.page.goto(serve(tmp_path / "tally.py"))
    mira.page.get_by_label("Your name").fill("Mira")
    mira.page.get_by_label("Seat").select_option(label="South")
    mira.page.get_by_label("Variant").select_option(label="High")
    mira.press("Make a room")
    mira.sees(".seats", "South")
    mira.press("Start")

    mira.page.get_by_role("combobox", name="Or another").select_option(label="Add amount 27")
    mira.press(re.compile("^Add$"))
    mira.sees(".felt", "Running total127")
    mira.sees("#notices", "<i>27</i> more")


def test_a_wrong_code_says_so_and_leads_back(serve, visit):
    mira = visit()
    mira.page.goto(serve("tic-tac-toe"))
    mira.page.get_by_label("Room code").fill("nosuch")
    mira.press("Join")
    way_back = mira.page.get_by_role("link", name="Make a new room")
    expect(way_back).to_be_visible()
    mira.sees("main", mira.received("fatal")[0])
    way_back.click()
    mira.sees("main", "New game")
