"""The two ways in which markdown-it is set up. It is loaded late, since it takes 2 MB and most runs read no file."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


@cache
def block_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero", {"maxNesting": 8}).enable(["heading", "fence", "blockquote"]).disable("inline")


@cache
def inline_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False, "maxNesting": 4}).enable("strikethrough")
