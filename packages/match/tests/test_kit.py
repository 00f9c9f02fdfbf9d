from collections import Counter

import pytest

from ai_rpg_engine.match import check_view, kit


def context(key="key"):
    return kit.Context(
        [{"id": name, "name": name.title()} for name in ("ann", "bob", "cy")], {}, "ann", 1000, key, None
    )


def test_dice_follow_the_key_and_are_fair():
    assert context().roll(9) == context().roll(9) != context("other").roll(9)
    faces = Counter(context(str(key)).roll(sides=4)[0] for key in range(2000))
    assert sorted(faces) == [1, 2, 3, 4]
    assert all(430 < count < 570 for count in faces.values())


def test_a_roll_for_one_player_is_shown_to_them_alone():
    ctx = context()
    (face,) = ctx.roll(to=["bob"])
    assert ctx.effects == [{"type": "roll", "dice": [{"id": "die-0", "value": face - 1}], "by": "ann", "to": ["bob"]}]


def test_a_lone_id_counts_as_a_list_of_one():
    ctx = context()
    ctx.effect("toast", to="bob", text="Psst.")
    assert ctx.effects[0]["to"] == ["bob"]


def test_a_deck_is_shuffled_and_runs_out():
    deck = context().deck(range(20))
    assert deck != sorted(deck) == list(range(20))
    top = deck[-1]
    hand = kit.draw(deck, 15)
    assert (hand[0], len(kit.draw(deck, 15)), kit.draw(deck)) == (top, 5, [])


def test_the_turn_goes_round_and_skips_those_who_are_out():
    state, turns = kit.new_table(context()), []
    for among in (None, None, None, ["cy"], ["cy"], ["bob", "cy"]):
        kit.pass_turn(state, among)
        turns.append(state["turn"])
    assert turns == ["bob", "cy", "ann", "cy", "cy", "bob"]
    with pytest.raises(kit.Illegal, match="not your turn"):
        kit.require_turn(state, context())


def test_a_deadline_is_replaced_and_cleared():
    ctx = context()
    ctx.set_deadline(9, "ring")
    ctx.set_deadline(0.25, "knock", times=2)
    assert ctx.deadline == {"at": 1250, "move": {"name": "knock", "args": {"times": 2}}}
    ctx.clear_deadline()
    assert ctx.deadline is None


def test_the_log_keeps_its_newest_lines():
    state = kit.new_table(context())
    for number in range(100):
        kit.log(state, str(number))
    assert state["log"] == [str(number) for number in range(70, 100)]


def table(*objects, layout="row"):
    return kit.tabletop(kit.new_table(context()), [kit.zone("mat", "Mat", layout)], objects)


def test_a_view_from_the_kit_is_sound_and_a_face_down_piece_has_no_face():
    down, zero = kit.piece("a", "card", "mat"), kit.piece("b", "card", "mat", 0, anchor="a", enterFrom="a")
    assert ("face" in down, down["faceUp"], zero["faceUp"]) == (False, False, True)
    assert check_view(table(down, zero, {"id": "c", "kind": "link", "from": "a", "to": "mat"})) == []
    assert kit.table_of(table()) == kit.new_table(context())


CARD = kit.piece("a", "card", "mat")


@pytest.mark.parametrize(
    ("view", "fault"),
    [
        (None, "no `type`"),
        ({"scene": {}}, "no `type`"),
        ({"type": "tabletop"}, "needs a `scene`"),
        ({**table(), "hud": {"log": "text"}}, "`log` a list"),
        ({"type": "tabletop", "scene": {"zones": [3]}}, "zone at index 0 has no `id`"),
        (table(CARD, CARD), "Two objects have the id 'a'"),
        (table({"id": "a"}), "has no `kind`"),
        (table({**CARD, "zone": "moon"}), "`zone` 'moon'"),
        (table({**CARD, "zone": []}), "`zone` []"),
        (table({**CARD, "anchor": "b"}), "`anchor` 'b'"),
        (table({**CARD, "enterFrom": "b"}, {**CARD, "id": "b"}), "`enterFrom` 'b'"),
        (table({"id": "a", "kind": "link", "from": "mat"}), "whose `to`"),
        (table(CARD, layout="hex"), "no `cell`"),
        (table({**CARD, "cell": [1]}, layout="hex"), "2 whole numbers"),
        (table({**CARD, "edge": [0, 0, 6]}, layout="hex"), "from 0 to 5"),
    ],
)
def test_the_checker_names_a_fault(view, fault):
    (found,) = check_view(view)
    assert fault in found


def test_the_checker_stops_at_ten_and_leaves_other_views_alone():
    assert len(check_view(table(*[CARD] * 50))) == 10
    assert check_view({"type": "mine", "scene": 3}) == []
