"""What the tape holds besides answers."""

from pydantic import TypeAdapter

from rules.replay import Replay, Tape

NUMBERS = TypeAdapter(list[int])


def replay(turn, tape=None, seed="seed"):
    return Replay.run(turn, NUMBERS, b"[]", seed, tape or Tape())


def roll_three(state, play):
    state += play.throw([10**6] * 3, "big")


def test_dice_follow_from_their_seed_label_and_occurrence():
    def with_another_die_first(state, play):
        play.throw([6], "other")
        roll_three(state, play)

    faces = replay(roll_three).state
    assert len(set(faces)) == 3
    assert replay(with_another_die_first).state == faces != replay(roll_three, seed="another").state


def test_a_reroll_or_a_pick_shifts_no_other_die():
    first, second, third = replay(roll_three).state
    changed = replay(roll_three, Tape(rerolls={"big#0": 1}, picks={"big#1": 7, "big#2": 10**7})).state
    assert changed[0] != first
    assert changed[1:] == [7, third] != [second, third]


def test_a_die_may_have_a_seed_of_its_own_and_name_its_place():
    def turn(state, play):
        die = play.die(10**6, "terrain@5049", "campaign")
        assert (die.key, die.label) == ("terrain@5049#0", "terrain")
        state.append(die.face)

    assert replay(turn, seed="one party").state == replay(turn, seed="another").state


def test_what_a_turn_has_read_stays_as_it_was():
    world = [1]

    def turn(state, play):
        state += play.read("world", NUMBERS, lambda: world)

    tape = replay(turn).tape
    world[0] = 2
    assert (replay(turn, tape).state, replay(turn).state) == ([1], [2])
