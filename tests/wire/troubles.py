"""Ways in which a request to the stand-in can go wrong. Each takes the request, and the handler that it would reach."""

import asyncio
import json

from aiohttp import web


def reply(body, status=200, **headers):
    # discord.py decodes JSON only when the content type has no charset.
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json", headers=headers)


def refusal(status, code=0):
    async def refuse(request, handler):
        return reply({"code": code, "message": "Refused by the stand-in"}, status)

    return refuse


def rate_limit(seconds):
    async def limit(request, handler):
        return reply({"retry_after": seconds, "global": False, "message": "Slow down"}, 429, Via="1.1 google")

    return limit


async def reset(request, handler):
    request.transport.abort()
    return web.Response()


async def reset_on_the_way_back(request, handler):
    await handler(request)
    return await reset(request, handler)


async def gibberish(request, handler):
    request.transport.write(b"This is not HTTP\r\n\r\n")
    return await reset(request, handler)


class Stall:
    """Holds a request until the test lets it go. One that is never let go is never delivered."""

    def __init__(self):
        self.reached, self.released = asyncio.Event(), asyncio.Event()

    async def __call__(self, request, handler):
        self.reached.set()
        await self.released.wait()
        return await handler(request)
