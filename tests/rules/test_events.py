"""An event's class name is its stored form."""

import pytest

from rules.play import Event


def test_two_events_cannot_share_a_name():
    with pytest.raises(TypeError, match="two events are named Fell"):
        type("Fell", (Event,), {})


def test_an_event_of_an_unknown_kind_is_refused():
    with pytest.raises(ValueError, match="unknown event Danced"):
        Event.from_json('["Danced",{}]')
