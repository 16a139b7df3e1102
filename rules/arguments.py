"""Checks on what a program hands to either game."""

from typing import TypeVar

from pydantic import BaseModel, ValidationError

from rules.errors import Refusal, Unreadable

Save = TypeVar("Save", bound=BaseModel)


def check_seed(seed: object) -> str:
    if not isinstance(seed, str):
        raise Refusal(f'A seed is text, such as "42", not {type(seed).__name__}.')
    try:
        seed.encode()
    except UnicodeEncodeError:
        raise Refusal("That seed has a broken character in it.") from None
    return seed


def check_count(count: object, refusal: str, most: int | None = None) -> None:
    """Refuse all but a whole number from 1 up."""
    if not isinstance(count, int):
        raise Refusal(f"{count!r} is not a whole number. {refusal}")
    if count < 1 or (most is not None and count > most):
        raise Refusal(refusal)


def read_save(model: type[Save], text: str, whose: str) -> Save:
    try:
        return model.model_validate_json(text)
    except ValidationError as error:
        raise Unreadable(f"This {whose}'s save is damaged, or comes from a newer version.") from error
